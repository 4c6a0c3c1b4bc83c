import json

import pytest

from seqmnist.cli.main import main


@pytest.fixture
def run(capsys):
    def command(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
        out, error = capsys.readouterr()
        return (
            code,
            [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out,
            error,
        )

    return command
