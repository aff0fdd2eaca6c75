import os
import sqlite3
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from routekit.store.sql.database import StoreError, open_database
from routekit.store.sql.sqlite import wal_is_safe

FIRST = ("CREATE TABLE notes (n {serial}, text TEXT, used BIGINT DEFAULT 0, data {bytes});",)
SECOND = (*FIRST, "ALTER TABLE notes ADD COLUMN at DOUBLE PRECISION; UPDATE notes SET at = 1.5;")


@pytest.fixture
def notes(each_store):
    return open_database("notes", FIRST)


def test_values_come_back_as_they_went_in(notes):
    notes.execute("INSERT INTO notes (text, data) VALUES (?, ?)", ("退款 100%? ';--", b"\0\xff"))
    assert notes.rows("SELECT n, text, data FROM notes WHERE text LIKE '%100%'") == [
        (1, "退款 100%? ';--", b"\0\xff")
    ]
    assert notes.row("SELECT n FROM notes WHERE n = ?", (2,)) is None


def test_text_that_no_database_holds_is_replaced(notes):
    notes.execute("INSERT INTO notes (text) VALUES (?)", ("a\0b\udcff\n",))
    assert notes.row("SELECT text FROM notes") == ("a\ufffdb\ufffd\n",)


def test_more_rows_than_one_statement_takes(notes):
    notes.insert("notes (text, used)", [("x", n) for n in range(15_001)])
    assert notes.row("SELECT COUNT(*), MAX(used) FROM notes") == (15_001, 15_000)


def test_one_of_many_claims_wins(notes):
    notes.execute("INSERT INTO notes (text) VALUES ('approval')")
    with ThreadPoolExecutor(8) as pool:
        changed = pool.map(notes.execute, ["UPDATE notes SET used = 1 WHERE used = 0"] * 16)
    assert sorted(changed) == [0] * 15 + [1]


def test_transactions_take_turns(notes):
    notes.execute("INSERT INTO notes (text) VALUES ('counter')")

    def increment(_):
        with notes.transaction():
            (used,) = notes.row("SELECT used FROM notes")
            notes.execute("UPDATE notes SET used = ?", (used + 1,))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(increment, range(24)))
    assert notes.row("SELECT used FROM notes") == (24,)


def test_an_exception_undoes_the_transaction_and_stays_itself(notes):
    def fail():
        with notes.transaction():
            with notes.transaction():
                notes.execute("INSERT INTO notes (text) VALUES ('lost')")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert notes.rows("SELECT text FROM notes") == []


def test_later_migrations_keep_rows_and_shut_out_older_code(each_store):
    open_database("notes", FIRST).execute("INSERT INTO notes (text) VALUES ('kept')")
    assert open_database("notes", SECOND).rows("SELECT text, at FROM notes") == [("kept", 1.5)]
    with pytest.raises(StoreError, match=r"newer routekit .*upgrade"):
        open_database("notes", (FIRST[0] + " ",)).rows("SELECT 1")


def test_a_failed_migration_changes_nothing(notes):
    notes.rows("SELECT 1")
    with pytest.raises(StoreError):
        open_database("notes", (*SECOND, "NONSENSE;")).rows("SELECT 1")
    assert open_database("notes", SECOND).rows("SELECT at FROM notes") == []


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_files_are_private(home):
    open_database("notes", FIRST).execute("INSERT INTO notes (text) VALUES ('x')")
    assert stat.S_IMODE((home / "store").stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in (home / "store").iterdir()} == {0o600}


def test_wal_only_where_it_is_fixed():
    assert all(map(wal_is_safe, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0)]))
    assert not any(map(wal_is_safe, [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 51, 2)]))
    wal = open_database("notes", FIRST).row("PRAGMA journal_mode") == ("wal",)
    assert wal == wal_is_safe(sqlite3.sqlite_version_info)


def test_a_damaged_file_is_named_and_left_alone(home):
    (home / "store").mkdir()
    (home / "store/notes.db").write_bytes(b"something else" * 100)
    with pytest.raises(StoreError, match=r"notes\.db .*not a database"):
        open_database("notes", FIRST).rows("SELECT 1")
    assert (home / "store/notes.db").read_bytes() == b"something else" * 100


def test_a_dropped_connection_is_replaced(postgres):
    notes = open_database("notes", FIRST)
    (backend,) = notes.row("SELECT pg_backend_pid()")
    open_database("other", ()).rows("SELECT pg_terminate_backend(?, 5000)", (backend,))
    assert notes.execute("INSERT INTO notes (text) VALUES ('x')") == 1


@pytest.mark.parametrize("password", ["hunter2", "a@hunter2", "hunter2/x", "hunter2%zz"])
def test_no_message_holds_the_password(postgres_server, monkeypatch, password):
    server = postgres_server.rpartition("@")[2]
    monkeypatch.setenv("ROUTEKIT_STORE", f"postgresql://routekit:{password}@{server}/postgres")
    with pytest.raises(StoreError) as raised:
        open_database("notes", FIRST).rows("SELECT 1")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("store", "fix"),
    [("postgresql:///any", r"pip install '\.\[postgres\]'"), ("traces.db", "unset it")],
)
def test_a_store_that_cannot_be_used_says_why(monkeypatch, store, fix):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv("ROUTEKIT_STORE", store)
    with pytest.raises(StoreError, match=fix):
        open_database("notes", FIRST)


def test_a_lock_is_waited_for_only_while_the_file_changes(home):
    notes, path = open_database("notes", FIRST, patience=0.3), home / "store" / "notes.db"
    add = "INSERT INTO notes (text) VALUES ('a')"
    notes.execute(add)
    with closing(sqlite3.connect(path)) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            notes.execute(add)
        waiting = pool.submit(notes.execute, add)
        for _ in range(25):
            os.utime(path)
            time.sleep(0.02)
        other.rollback()
        assert waiting.result() == 1


def test_any_number_of_rows_goes_in_in_order(notes):
    rows = [(str(number),) for number in range(1099)]
    with notes.transaction():
        notes.insert("notes (text)", rows)
    assert notes.rows("SELECT text FROM notes ORDER BY n") == rows
