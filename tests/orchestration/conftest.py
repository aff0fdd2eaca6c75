from tests.llm_server import llm_server  # noqa: F401
from tests.orchestration.support import load  # noqa: F401
