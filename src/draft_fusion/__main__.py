from draft_fusion.cli.main import main

main()
