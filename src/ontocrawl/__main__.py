from ontocrawl.cli import main

main()
