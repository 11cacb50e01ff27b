from piperprep.cli.main import main

main()
