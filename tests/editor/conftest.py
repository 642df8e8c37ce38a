import pytest
import pytest_lsp
from support.editor import SERVER, Document, start


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("workspace")


@pytest_lsp.fixture(config=SERVER, scope="session")
async def client(lsp_client: pytest_lsp.LanguageClient, workspace):
    await start(lsp_client, root=workspace)
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
async def edit(client, tmp_path):
    """Opens a file, which need not be on disk. A fault of the server's own fails the test."""
    opened = []

    def edit(text, path="test.hon", uri=None):
        opened.append(Document(client, uri or (tmp_path / path).as_uri(), text))
        return opened[-1]

    yield edit
    for each in opened:
        each.close()
    faults = [each.message for each in (*client.log_messages, *client.messages)]
    client.log_messages.clear()
    assert not faults
