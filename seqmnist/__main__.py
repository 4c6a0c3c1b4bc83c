from seqmnist.cli.main import main

raise SystemExit(main())
