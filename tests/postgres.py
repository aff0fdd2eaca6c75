"""Fixtures for a real, throwaway PostgreSQL on loopback. Tests that need it skip without it."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest


def _binaries():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


@pytest.fixture(scope="session")
def postgres_server():
    """The address of a running server, without a database's name."""
    pytest.importorskip("psycopg", reason="the postgres extra is not installed")
    binaries = _binaries()
    if binaries is None:
        pytest.skip("PostgreSQL is not installed")
    # PostgreSQL refuses to run as root, and no other user can enter pytest's own folders.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="routekit-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [binaries / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        password = secrets.token_hex(8)
        Path(folder, "password").write_text(password)
        run(
            "initdb", "-Uroutekit", "-Apassword", "--pwfile=password", "-EUTF8", "--no-locale", "-N"
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        run("pg_ctl", "start", "-l", "log", "-o", f"-F -h 127.0.0.1 -p {port} -k ''")
        try:
            yield f"postgresql://routekit:{password}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def postgres(postgres_server, monkeypatch):
    """Points ROUTEKIT_STORE at an empty schema, and gives that address."""
    import psycopg

    schema = f"test_{secrets.token_hex(6)}"
    url = f"{postgres_server}/postgres?options=-csearch_path%3D{schema}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
    monkeypatch.setenv("ROUTEKIT_STORE", url)
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def each_store(request):
    """Runs the test once on each kind of store."""
    if request.param == "postgres":
        request.getfixturevalue("postgres")
    return request.param
