import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import pytest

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


@pytest.fixture
def send(project):
    """Imports one operation, calls it, and gives the request that arrived."""
    received = []

    class Recorder(BaseHTTPRequestHandler):
        def do_POST(self):
            self.body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            received.append(self)
            self.send_response(204)
            self.end_headers()

    def call(operation, arguments, *options, path="/a", **top):
        project.output.unlink(missing_ok=True)
        paths = {path: {"post": {"operationId": "it", **operation}}}
        version = {} if "swagger" in top else {"openapi": "3.0.3"}
        url = f"http://127.0.0.1:{server.server_port}"
        project.take("a.json", {**version, "paths": paths, **top}, "--base-url", url, *options)
        with Router.load("routes") as router:
            run = router.call("it", arguments)
            return router.approve(run.approval.id) and received.pop() if run.approval else run

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield call
        server.shutdown()


LIST, OBJECT = ["a", "b"], {"R": 1, "G": True}


@pytest.mark.parametrize(
    ("place", "style", "explode", "of_list", "of_object"),
    [
        ("path", None, None, "/a,b", "/R,1,G,true"),
        ("path", "simple", True, "/a,b", "/R=1,G=true"),
        ("path", "label", False, "/.a,b", "/.R,1,G,true"),
        ("path", "label", True, "/.a.b", "/.R=1.G=true"),
        ("path", "matrix", False, "/;c-d=a,b", "/;c-d=R,1,G,true"),
        ("path", "matrix", True, "/;c-d=a;c-d=b", "/;R=1;G=true"),
        ("query", None, None, "/?c-d=a&c-d=b", "/?R=1&G=true"),
        ("query", "form", False, "/?c-d=a,b", "/?c-d=R,1,G,true"),
        ("query", "spaceDelimited", None, "/?c-d=a%20b", "/?c-d=R%201%20G%20true"),
        ("query", "pipeDelimited", None, "/?c-d=a%7Cb", "/?c-d=R%7C1%7CG%7Ctrue"),
        (
            "query",
            "deepObject",
            True,
            "/?c-d%5B0%5D=a&c-d%5B1%5D=b",
            "/?c-d%5BR%5D=1&c-d%5BG%5D=true",
        ),
        ("header", None, None, "a,b", "R,1,G,true"),
        ("header", "simple", True, "a,b", "R=1,G=true"),
        ("cookie", "form", False, "c-d=a,b", "c-d=R,1,G,true"),
    ],
)
def test_styles_are_as_in_the_specification(send, place, style, explode, of_list, of_object):
    given = {k: v for k, v in {"style": style, "explode": explode}.items() if v is not None}
    for kind, value, expected in (("array", LIST, of_list), ("object", OBJECT, of_object)):
        parameter = {"name": "c-d", "in": place, "schema": {"type": kind}, **given}
        path = "/{c-d}" if place == "path" else "/"
        sent = send({"parameters": [parameter]}, {"c_d": value}, path=path)
        assert (sent.headers["c-d"] or sent.headers["Cookie"] or sent.path) == expected


def test_a_value_cannot_pass_for_a_delimiter(send):
    listed = {"schema": {"type": "array"}, "explode": False}
    parameters = [{"name": name, "in": name, **listed} for name in ("path", "query", "cookie")]
    parameters.append({"name": "j", "in": "query", "content": {"application/json": {}}})
    values = dict.fromkeys(("path", "query", "cookie"), ["a,/;", "西"]) | {"j": "x"}  # noqa: RUF024
    sent = send({"parameters": parameters}, values, path="/{path}")
    assert sent.path == "/a%2C%2F%3B,%E8%A5%BF?query=a%2C%2F%3B,%E8%A5%BF&j=%22x%22"
    assert sent.headers["Cookie"] == "cookie=a%2C/%3B,%E8%A5%BF"


def body(media, schema, required=True, **more):
    return {"requestBody": {"required": required, "content": {media: {"schema": schema, **more}}}}


def test_content_types(send):
    fields = {"properties": {"a": {"type": "object"}}}
    sent = send(body("application/merge-patch+json", fields), {"a": {}})
    assert (sent.headers["Content-Type"], sent.body) == ("application/merge-patch+json", '{"a":{}}')
    sent = send(body("text/csv", {"type": "string"}), {"body": "a,西"})
    assert (sent.headers["Content-Type"], sent.body) == ("text/csv", "a,西")
    form = body(
        "application/x-www-form-urlencoded", fields, encoding={"a": {"style": "deepObject"}}
    )
    assert unquote(send(form, {"a": {"b": {"c": 1}}}).body) == "a[b][c]=1"
    fields = {"properties": {"a": {"type": "string"}, "f": {"type": "string", "format": "binary"}}}
    sent = send(body("multipart/form-data", fields), {"a": "x"})
    assert sent.headers["Content-Type"].startswith("multipart/form-data; boundary=")
    assert 'name="a"\r\n\r\nx\r\n' in sent.body


def test_read_only_fields_are_not_asked_for_at_any_depth(send, project):
    line = {"allOf": [{"properties": {"id": {"readOnly": True}, "sku": {}}}], "required": ["id"]}
    schema = {"properties": {"lines": {"type": "array", "items": line}}}
    assert send(body("application/json", schema), {"lines": [{"sku": 1}]}).body
    assert "readOnly" not in project.text


def test_an_optional_body_is_sent_whole_or_not_at_all(send):
    schema = {"required": ["a"], "properties": {"a": {}, "b": {"default": 1}}}
    optional = body("application/json", schema, required=False)
    assert send(optional, {}).body == ""
    assert send(optional, {"a": 1}).body == '{"a":1}'
    assert send(optional, {"b": 1}).approval is None


def test_security(send, monkeypatch):
    schemes = {"login": {"type": "http", "scheme": "basic"}, "tls": {"type": "mutualTLS"}}
    schemes |= {name: {"type": "apiKey", "in": "cookie", "name": name} for name in "ab"}

    def headers(*security):
        return send({"security": security}, {}, components={"securitySchemes": schemes}).headers

    assert "Authorization" not in headers({}, {"login": []})
    for value in ("me:sesame", "bWU6c2VzYW1l"):
        monkeypatch.setenv("X_LOGIN", value)
        assert headers({}, {"login": []})["Authorization"] == "Basic bWU6c2VzYW1l"
    assert headers({"tls": []}, {"login": []})["Authorization"]
    monkeypatch.setenv("X_A", "1=")
    monkeypatch.setenv("X_B", "2")
    assert headers({"a": [], "b": []})["Cookie"] == "a=1=; b=2"


def test_swagger(send, project, monkeypatch):
    monkeypatch.setenv("X_LOGIN", "me:sesame")
    listed = {"type": "array", "items": {"type": "integer"}}
    top = {
        "swagger": "2.0",
        "host": "shop.example",
        "basePath": "/v2",
        "produces": ["application/xml", "application/json"],
        "security": [{"login": []}],
        "securityDefinitions": {"login": {"type": "basic"}},
        "parameters": {"ids": {"name": "ids", "in": "query", **listed}},
        "definitions": {"Pet": {"properties": {"name": {"type": "string", "x-nullable": True}}}},
    }
    pet = {"name": "pet", "in": "body", "schema": {"$ref": "#/definitions/Pet"}}
    operation = {"parameters": [{"$ref": "#/parameters/ids"}, pet]}
    sent = send(operation, {"ids": [1, 2], "name": "Rex"}, **top)
    assert (sent.path, sent.body) == ("/a?ids=1,2", '{"name":"Rex"}')
    assert sent.headers["Accept"].startswith("application/json")
    assert sent.headers["Authorization"] == "Basic bWU6c2VzYW1l"
    assert project.routes["it"].properties["name"]["type"] == ["string", "null"]
    form = [{"name": "n", "in": "formData", "collectionFormat": "multi", **listed}]
    assert send({"parameters": form}, {"n": [1, 2]}, **top).body == "n=1&n=2"
    project.run("a.json")
    assert project.routes["it"].handler["http"]["url"] == "https://shop.example/v2/a"


def test_fixed_arguments(send, project, monkeypatch):
    monkeypatch.setenv("X_API_KEY", "sesame")
    operation = body("application/json", {"properties": {"n": {"type": "integer"}, "m": {}}})
    operation["parameters"] = [{"name": "api-key", "in": "query", "required": True}]
    fixed = ("--set", "org=a/b", "--set", "n=3", "--set", "api_key=hunter2")
    sent = send(operation, {}, *fixed, path="/{org}")
    assert (sent.path, sent.body) == ("/a%2Fb?api-key=sesame", '{"n":3}')
    assert list(project.routes["it"].properties) == ["m"]
    assert "hunter2" not in project.text
    for setting, said in {"orgg=a": "did you mean `org`", "n=x": "integer", "n": "NAME="}.items():
        assert said in project.run("a.json", "--set", setting, status=2)


def test_filters(project):
    project.take("api.yaml", API, "--tag", "Shelves")
    assert list(project.routes) == ["get_shelves_id"]
    project.run("api.yaml", "--path", "/covers", "--prune")
    assert list(project.routes) == ["replaceAll", "upload"]
    assert "did you mean `shelves`" in project.run("api.yaml", "--tag", "shelvs", status=2)
    assert "no path is under" in project.run("api.yaml", "--path", "/cover", status=2)
    assert "for an OpenAPI file" in project.take("t.json", [{"name": "a"}], "--tag", "a", status=2)


def test_an_operation_with_no_description_gets_its_other_text(project):
    responses = {"200": {"description": "本月的账单"}, "201": {"description": "OK"}, "404": {}}
    get = {"operationId": "listBills", "summary": "GET /b", "responses": responses}
    paths = {"/b": {"get": get, "put": {"summary": "Old", "deprecated": True}, "trace": {}}}
    assert "put_b is deprecated" in project.take("a.json", {"openapi": "3.1.0", "paths": paths})
    assert [route.description for route in project.table.routes] == [
        "List bills. 本月的账单. GET /b",
        "Old (Deprecated.)",
        "TRACE /b",
    ]


def test_a_list_of_files_leaves_an_operation_with_no_handler(project):
    files = {"type": "array", "items": {"type": "string", "format": "binary"}}
    operation = body("multipart/form-data", {"properties": {"scans": files}})
    api = {"openapi": "3.0.0", "paths": {"/a": {"post": operation}}}
    assert "it needs the file `scans`" in project.take("api.json", api)
    assert project.routes["post_a"].handler is None
