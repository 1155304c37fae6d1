"""Many demos made from one, for the rows that time the library."""

import lzma
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from subject import Cost, Subject, Word, measure

FIRST_FRAME_NUMBER = 549  # its offset in a demo; nothing depends on it
INDEXED, SEARCHED, SCOUTED = 100, 1000, 20


@cache
def folder(subject: Subject) -> Path:
    """INDEXED copies of a .dem or .dem.xz that differ in one number. Streams of xz may follow each other, so the
    bulk is packed once."""
    demo = subject.demo.read_bytes()
    if subject.demo.suffix == ".xz":
        demo = lzma.decompress(demo)
    bulk = lzma.compress(demo[FIRST_FRAME_NUMBER + 4:], preset=1)
    season = subject.scratch / "season"
    season.mkdir()
    for number in range(INDEXED):
        head = lzma.compress(demo[:FIRST_FRAME_NUMBER] + number.to_bytes(4, "little"), preset=0)
        (season / f"{number:04}.dem.xz").write_bytes(head + bulk)
    return season


def games(subject: Subject) -> list[Word]:
    return [] if subject.games else ["--game", subject.demo.parent]


def find(subject: Subject, demos: Path, *filters: Word) -> list[Word]:
    return ["find", demos, "--index", demos.with_suffix(".sqlite"), *games(subject), *filters]


def indexing(subject: Subject) -> Cost:
    return measure(*subject.command(*find(subject, folder(subject))))


def clone_demo(index: sqlite3.Connection, number: int, file: Path) -> None:
    """Has the index hold demo 1 once more, as the content of `file`."""
    facts = file.stat()
    stamp = f"{facts.st_size} {int(facts.st_mtime)} {int(facts.st_ctime)}"
    changes = {"id": number, "demo_id": number, "content": str(number), "opening": str(number),
               "file": str(file.resolve()), "stamp": stamp}
    for (table,) in index.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [row[1] for row in index.execute(f"PRAGMA table_info({table})")]
        key = "demo_id" if "demo_id" in columns else "rowid" if table in ("demos", "files") else None
        values = ", ".join(f":{name}" if name in changes else f'"{name}"' for name in columns)
        if key:
            index.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = 1", changes)


@cache
def indexed_folder(subject: Subject) -> Path:
    """SEARCHED files that the index knows. A search opens none of them, so all but one are empty, and their
    rows are copies."""
    season = subject.scratch / "indexed"
    season.mkdir()
    (season / subject.demo.name).symlink_to(subject.demo.resolve())
    measure(*subject.command(*find(subject, season)))
    with closing(sqlite3.connect(season.with_suffix(".sqlite"))) as index, index:
        for number in range(2, SEARCHED + 1):
            file = season / f"{number:04}.dem"
            file.touch()
            clone_demo(index, number, file)
    return season


def search(subject: Subject, *filters: Word) -> Cost:
    return subject.timed(*find(subject, indexed_folder(subject), *filters))


def overlay(subject: Subject) -> Cost:
    return measure(*subject.command("render", folder(subject), "--overlay", "--side", "t", "--speed", 20,
                                    "--fps", 5, *games(subject), *subject.writing("overlay.mp4")))


def scouting(subject: Subject) -> Cost:
    words: list[Word] = ["scout", *sorted(folder(subject).iterdir())[:SCOUTED], *games(subject), "--index",
                         subject.scratch / "scouted.sqlite", "--team", subject.info["teams"][0]["name"]]
    return subject.timed(*words, *subject.writing("scout.html"))
