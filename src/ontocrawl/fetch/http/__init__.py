"""The live web over HTTP: the client, robots.txt, each host's pace, and the guard against private addresses."""
