import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from routekit import Router

API = """\
openapi: 3.0.3
servers: [{url: 'http://{host}/v1/', variables: {host: {default: HOST}}}]
security: [{key: []}]
paths:
  x-note: not a path
  /shelves/{id}:
    parameters: [{$ref: '#/components/parameters/Shelf'}]
    get:
      summary: List a shelf
      description: Newest first.
      tags: [shelves]
      parameters:
      - {name: 'filter[tag]', in: query, schema: {type: string, enum: [no, 010]}}
      - {name: X-Key, in: header, required: true}
    post:
      operationId: addBook
      requestBody:
        content:
          application/xml: {}
          application/json: {schema: {$ref: '#/components/schemas/Book'}}
    delete: {operationId: clear, security: []}
  /covers/${HOME}:
    put:
      operationId: replaceAll
      requestBody: {required: true, content: {application/json: {schema: {type: array}}}}
    post:
      operationId: upload
      requestBody: {content: {image/png: {schema: {$ref: 'other.yaml#/Image'}}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  parameters: {Shelf: {name: id, in: path, schema: {type: integer}}}
  schemas:
    Book:
      allOf:
      - required: [id]
        properties: {id: {type: string}, added: {type: string, readOnly: true}}
      - properties: {sequel: {$ref: '#/components/schemas/Book'}}
"""


def test_each_operation_is_a_route(project):
    summary = project.take("api.yaml", API)
    assert {route.id: route.risk for route in project.table.routes} == {
        "get_shelves_id": "read",
        **dict.fromkeys(("addBook", "clear", "replaceAll", "upload"), "dangerous"),
    }
    shelf = project.routes["get_shelves_id"]
    assert (shelf.group, shelf.description) == ("shelves", "List a shelf. Newest first.")
    assert shelf.parameters["properties"] == {
        "id": {"type": "integer"},
        "filter_tag": {"type": "string", "enum": ["no", "010"]},
    }
    assert project.routes["clear"].handler == {
        "http": {"method": "DELETE", "url": "http://HOST/v1/shelves/{id}"}
    }
    assert project.routes["replaceAll"].handler["http"]["json"] == "{body}"
    assert "${HOME}" not in project.routes["replaceAll"].handler["http"]["url"]
    assert project.routes["upload"].handler is None
    for said in ("upload has no handler: its body is image/png", "other.yaml#/Image", "set X_KEY"):
        assert said in summary
    project.run("api.yaml", "--trusted")
    assert [project.routes[name].risk for name in ("addBook", "clear")] == ["write", "dangerous"]


def test_a_login_in_the_servers_url_is_not_written(project):
    assert "set X_URL" in project.take("api.yaml", API.replace("HOST", "'me:hunter2@host'"))
    assert "hunter2" not in project.text


def test_the_handler_sends_what_the_file_describes(project, monkeypatch):
    received = []

    class Library(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            received.append((self.path, self.headers["X-Key"], body))
            self.send_response(204)
            self.end_headers()

    monkeypatch.setenv("X_KEY", "sesame")
    with HTTPServer(("127.0.0.1", 0), Library) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        project.take("api.yaml", API.replace("HOST", f"'127.0.0.1:{server.server_port}'"))
        with Router.load("routes") as router:
            router.approve(router.call("addBook", {"id": 3, "id_2": "b1"}).approval.id)
    assert received == [("/v1/shelves/3", "sesame", {"id": "b1"})]


def test_types_that_all_refer_to_each_other_stay_small(project):
    names = [f"T{number}" for number in range(30)]
    links = {name: {"$ref": f"#/components/schemas/{name}"} for name in names}
    body = {"content": {"application/json": {"schema": links["T0"]}}}
    schemas = {name: {"type": "object", "properties": links} for name in names}
    paths = {"/a": {"post": {"requestBody": body}}}
    project.take("a.json", {"openapi": "3.1.0", "paths": paths, "components": {"schemas": schemas}})
    assert len(project.routes["post_a"].parameters["properties"]) == 30
    assert len(project.text) < 200_000
