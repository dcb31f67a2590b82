"""What the commands print: data for programs, and tables and reports for people."""
