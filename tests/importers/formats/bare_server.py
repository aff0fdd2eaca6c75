"""A stdio MCP server that, like those on early SDKs, exits on a method that it does not know.
Its tools describe how it was started."""

import json
import os
import sys
from pathlib import Path

STARTED = json.dumps([sys.argv[1:], str(Path.cwd()), os.getenv("ONE"), os.getenv("TWO")])
RESULTS = {
    "initialize": {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "early", "version": "1"},
    },
    "tools/list": {
        "tools": [
            {"name": name, "description": STARTED, "inputSchema": {"type": "object"}}
            for name in ("about", "other")
        ]
    },
    "tools/call": {"content": [{"type": "text", "text": STARTED}]},
}

for message in map(json.loads, sys.stdin):
    if "id" in message:
        reply = {"jsonrpc": "2.0", "id": message["id"], "result": RESULTS[message["method"]]}
        print(json.dumps(reply), flush=True)
