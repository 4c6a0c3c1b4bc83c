"""The seqmnist command."""
