#!/usr/bin/env python3
"""Unpacks the Windows zip into a Cyrillic folder with a space, and holds it under Wine against the Linux program.

usage: scripts/windows/test.py ZIP LINUX_PROGRAM [unittest's options]
"""
import bz2
import gzip
import json
import lzma
import os
import pty
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

ZIP, LINUX = (Path(argument).resolve() for argument in sys.argv[1:3])
CHECKS = Path("../shared/checks").resolve()
SCRATCH = Path(tempfile.mkdtemp())
UNPACKED = SCRATCH / "Мои программы"
PROGRAM = UNPACKED / "demradar/demradar.exe"
SAMPLES = UNPACKED / "demradar/samples"
DEMO = SAMPLES / "match.dem"
PATIENCE_SECONDS = 120
INTERRUPTED = 0xC000013A & 0xFF  # what Unix keeps of STATUS_CONTROL_C_EXIT
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))
Word = str | Path


def setUpModule() -> None:
    unittest.addModuleCleanup(shutil.rmtree, SCRATCH)
    os.environ.update(WINEPREFIX=str(SCRATCH / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                      WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
    os.environ["HOME"] = str(SCRATCH)  # Wine links the Videos folder into it
    for name in "DISPLAY", "DEMRADAR_GAME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME":
        os.environ.pop(name, None)
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(UNPACKED)
    # Wine's services start with its first program and keep that one's pipes open. So one runs throughout.
    first = subprocess.Popen(wine_command("live", "-", "--port", "0"), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             stderr=subprocess.DEVNULL)
    unittest.enterModuleContext(first)
    unittest.addModuleCleanup(subprocess.call, ["wineserver", "--kill"])
    assert first.stdout and first.stdout.readline(), "the program does not start under Wine"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine_command(*words: Word) -> list[str]:
    return ["wine", windows_path(PROGRAM), *(windows_path(word) if isinstance(word, Path) else word for word in words)]


def decoded(path: Path) -> bytes:
    """Every frame of a picture or a video, as RGBA."""
    return subprocess.check_output(["ffmpeg", "-v", "error", "-xerror", "-i", path, "-f", "rawvideo",
                                    "-pix_fmt", "rgba", "-"], stdin=subprocess.DEVNULL)


class WindowsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="Финал 決勝 ", dir=UNPACKED))

    def run_program(self, command: list[str], status: int = 0, given: bytes = b"") -> bytes:
        """Its standard output or, if it is to fail, its standard error."""
        done = subprocess.run(command, cwd=self.folder, input=given, capture_output=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, status, done.stderr.decode())
        self.assertNotRegex(done.stderr.decode(), "WARNING|CRITICAL|Fontconfig")
        return done.stderr if status else done.stdout

    def windows(self, *words: Word, status: int = 0, given: bytes = b"") -> bytes:
        return self.run_program(wine_command(*words), status, given)

    def linux(self, *words: Word, given: bytes = b"") -> bytes:
        return self.run_program([str(LINUX), *map(str, words)], given=given)

    def assert_prints_the_same(self, *words: Word, given: bytes = b"") -> None:
        on_windows, on_linux = self.windows(*words, given=given), self.linux(*words, given=given)
        for windows_line, linux_line in zip(on_windows.split(b"\n"), on_linux.split(b"\n"), strict=True):
            self.assertEqual(windows_line, linux_line)

    def start(self, command: list[str], **variables: str) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   env=os.environ | variables, process_group=0)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def start_with_pipe(self, *words: Word) -> "subprocess.Popen[bytes]":
        """Its standard input gets the start of the sample, and then nothing more."""
        (self.folder / "a.dem").write_bytes(DEMO.read_bytes()[:1 << 20])
        self.run_program(["x86_64-w64-mingw32-gcc-posix", str(Path(__file__).resolve().with_name("feed.c"))])
        return self.start(["wine", "a.exe"], FED=subprocess.list2cmdline(wine_command(*words)[1:]))

    def address_of(self, process: "subprocess.Popen[bytes]", path_pattern: str = "/") -> str:
        assert process.stdout
        address = process.stdout.readline().decode().strip()
        self.assertRegex(address, rf"^http://127\.0\.0\.1:\d+{path_pattern}$")
        return address

    def wait_until(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def files(self, folder: str = "") -> list[str]:
        root = self.folder / folder
        return sorted(path.relative_to(root).as_posix() for path in root.rglob("*")
                      if path.is_file() and path.parent.name != ".demradar")

    def copy_demo(self, name: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(DEMO, self.folder / name)


class Results(WindowsTest):
    def assert_alike(self, on_windows: Path, on_linux: Path) -> None:
        """The two systems' sin and pow may differ in their last bit, and so move an edge by a hair."""
        first, second = decoded(on_windows), decoded(on_linux)
        self.assertEqual(len(first), len(second))
        self.assertLess(sum(abs(a - b) > 2 for a, b in zip(first, second)), len(first) // 100000)

    def test_the_manual_opens_in_a_browser_with_its_links_and_pictures(self) -> None:
        pages = list(PROGRAM.parent.rglob("*.html"))
        self.assertIn(PROGRAM.with_name("README.html"), pages)
        for page in pages:
            for path, anchor in re.findall(r'(?:href|src)="([^":#]*)(?:#([^"]*))?"', page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name} points to {path}")
                self.assertTrue(not anchor or f'id="{anchor}"' in target.read_text(), f"{page.name}: #{anchor}")

    def test_tables_are_those_of_linux(self) -> None:
        for table in "players", "events", "rounds", "stats":
            for options in (), ("--json",):
                with self.subTest(table=table, options=options):
                    self.assert_prints_the_same("export", DEMO, table, *options)

    def test_a_frame_is_that_of_linux(self) -> None:
        words: list[Word] = ["frame", DEMO, "--at", "40", "--team-names", "Финал ☠,決勝 Ωmega"]
        (self.folder / "windows.png").write_bytes(self.windows(*words, "-o", "-"))
        self.linux(*words, "-o", "linux.png")
        self.assert_alike(self.folder / "windows.png", self.folder / "linux.png")

    def test_every_kind_of_video_decodes(self) -> None:
        for name, *options in (["ролик.mp4"], ["a.mkv"], ["a.webm"], ["a.gif"], ["a.mov", "--transparent"],
                               ["b.mov", "--transparent", "--encoder", "prores"], ["b.webm", "--transparent"]):
            with self.subTest(name):
                self.windows("render", DEMO, "--from", "40", "--to", "42", "--fps", "10", "--size", "640x360",
                             "-o", name, *options)
                self.assertEqual(len(decoded(self.folder / name)), 20 * 640 * 360 * 4)

    def test_the_review_page_is_written(self) -> None:
        self.windows("review", DEMO, "-o", "обзор.html")
        self.assertTrue((self.folder / "обзор.html").read_text().rstrip().endswith("</html>"))

    def test_names_are_read_in_another_encoding(self) -> None:
        for encoding in "CP1251", "GBK", "ISO-8859-2":
            with self.subTest(encoding):
                self.assert_prints_the_same("export", DEMO, "stats", "--name-encoding", encoding)

    @unittest.skipUnless(CHECKS.is_dir(), "no test data beside the checkout")
    def test_recordings_agree_with_their_servers_logs(self) -> None:
        wrapper = self.folder / "demradar"
        wrapper.write_text(f'#!/bin/sh\nexec {shlex.join(wine_command())} "$@"\n')
        wrapper.chmod(0o755)
        for check in "truth", "matches":
            with self.subTest(check):
                subprocess.run([sys.executable, "-B", CHECKS / check], check=True, cwd=self.folder,
                               env=os.environ | {"DEMRADAR": str(wrapper)})


class Files(WindowsTest):
    def test_compressed_demos_and_pipes_are_read(self) -> None:
        plain = DEMO.read_bytes()
        for name, packed in (("я.dem.gz", gzip.compress(plain, 1)), ("я.dem.bz2", bz2.compress(plain, 1)),
                             ("я.dem.xz", lzma.compress(plain, preset=0))):
            (self.folder / name).write_bytes(packed)
            self.assert_prints_the_same("export", name, "rounds", "--game", SAMPLES)
        self.assert_prints_the_same("export", "-", "rounds", "--game", SAMPLES, given=plain)

    def test_a_member_of_an_archive_is_named_with_either_slash(self) -> None:
        self.copy_demo("день 1/決勝.dem")
        for archive, kind in ("кубок.zip", "zip"), ("кубок.7z", "7zip"):
            subprocess.run(["cmake", "-E", "tar", "cf", archive, f"--format={kind}", "день 1"], cwd=self.folder,
                           check=True)
            for member in f"{archive}\\день 1\\決勝.dem", f".\\{archive}/день 1/決勝.dem":
                self.assertIn(b"de_depot", self.windows("info", member))

    def test_a_batch_expands_wildcards_and_skips_what_is_up_to_date(self) -> None:
        for name in "демо/один.dem", "демо/ДВА.DEM", "демо/три.old":
            self.copy_demo(name)
        written_at = []
        for _ in range(2):
            self.windows("export", "де*\\*.dem", "rounds", "-o", "итог\\")
            self.assertEqual(self.files("итог"), ["ДВА.rounds.csv", "один.rounds.csv"])
            written_at.append([(self.folder / "итог" / name).stat().st_mtime_ns for name in self.files("итог")])
        self.assertEqual(written_at[0], written_at[1])

    def test_a_quoted_folder_may_end_in_a_backslash(self) -> None:
        self.copy_demo("my demos/a.dem")
        (self.folder / "line.bat").write_text('@%1 export ".\\my demos\\" rounds -o ".\\my tables\\"\r\n')
        self.run_program(["wine", "cmd", "/c", "line.bat", windows_path(PROGRAM)])
        self.assertEqual(self.files("my tables"), ["a.rounds.csv"])

    def test_only_force_replaces_a_file_and_nothing_an_input(self) -> None:
        self.copy_demo("матч.dem")
        (self.folder / "a.csv").write_text("mine")
        self.assertIn(b"--force", self.windows("export", "матч.dem", "stats", "-o", "a.csv", status=1))
        self.windows("export", "матч.dem", "stats", "-o", "a.csv", "--force")
        self.assertIn("Renée", (self.folder / "a.csv").read_text())
        said = self.windows("export", "матч.dem", "stats", "-o", ".\\МАТЧ.DEM", "--force", status=1)
        self.assertIn(b"is an input", said)
        self.assertEqual(self.files(), ["a.csv", "матч.dem"])

    def test_maps_are_found_in_a_steam_library_through_the_registry(self) -> None:
        steam, library = self.folder / "Стим", self.folder / "Игры"
        shutil.copytree(SAMPLES / "cstrike", library / "steamapps/common/Half-Life/cstrike")
        (steam / "steamapps").mkdir(parents=True)
        listed = windows_path(library).replace("\\", "\\\\")
        (steam / "steamapps/libraryfolders.vdf").write_text(f'"libraryfolders" {{ "1" {{ "path" "{listed}" }} }}')
        self.windows("layers", "de_depot", status=1)
        key = "HKCU\\Software\\Valve\\Steam"
        self.run_program(["wine", "reg", "add", key, "/v", "SteamPath", "/d", f"z:{steam}", "/f"])
        self.addCleanup(self.run_program, ["wine", "reg", "delete", key, "/f"])
        self.assertIn(windows_path(library), self.windows("layers", "de_depot").decode())

    def test_find_keeps_its_index_with_the_user_s_local_data(self) -> None:
        self.copy_demo("демо/финал.dem")
        found = [self.windows("find", "демо", "--victim", "Kite", "--game", SAMPLES) for _ in range(2)]
        self.assertIn("финал", found[0].decode())
        self.assertEqual(found[0], found[1])
        self.assertTrue(list(SCRATCH.glob("wine/drive_c/users/*/AppData/Local/demradar/cache/*")))

    def test_the_program_alone_says_what_it_lacks(self) -> None:
        shutil.copy(PROGRAM, self.folder)
        said = self.run_program(["wine", "demradar.exe", "info", windows_path(DEMO)], status=1)
        self.assertIn(b"Unpack the whole zip", said)


class Console(WindowsTest):
    def test_ctrl_c_leaves_nothing(self) -> None:
        process = self.start(wine_command("render", DEMO, "--speed", "0.25", "-o", "a.mp4"))
        self.wait_until(lambda: any(path.stat().st_size for path in self.folder.iterdir()))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE_SECONDS), INTERRUPTED)
        self.assertEqual(self.files(), [])

    def test_ctrl_c_ends_the_wait_for_a_pipe(self) -> None:
        process = self.start_with_pipe("info", "-")
        self.wait_until(lambda: not (self.folder / "a.dem").exists())
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE_SECONDS), INTERRUPTED)

    def test_a_console_shows_progress_and_any_script(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = subprocess.Popen(wine_command("render", DEMO, "--rounds", "1", "--speed", "4", "-o", "видео\\"),
                                   cwd=self.folder, stdin=terminal, stdout=terminal, stderr=terminal)
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how a terminal tells of its end
            while piece := os.read(screen, 4096):
                shown += piece
        self.assertEqual(process.wait(), 0)
        self.assertRegex(shown.decode(), r"\[[#-]{30}\]")
        self.assertIn("видео\\match.mp4", shown.decode())


class Live(WindowsTest):
    def assert_shows_players(self, address: str) -> None:
        self.wait_until(lambda: json.load(LOOPBACK.open(address + "state.json")).get("players"))
        self.wait_until(lambda: LOOPBACK.open(address + "frame.png").read().startswith(b"\x89PNG"))

    def test_a_demo_that_appears_in_a_folder_is_shown(self) -> None:
        process = self.start(wine_command("live", self.folder, "--port", "0", "--game", SAMPLES))
        address = self.address_of(process)
        (self.folder / "эфир.dem").write_bytes(DEMO.read_bytes()[:1 << 20])
        self.assert_shows_players(address)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE_SECONDS), INTERRUPTED)

    def test_a_demo_from_a_pipe_is_shown(self) -> None:
        process = self.start_with_pipe("live", "-", "--port", "0", "--game", SAMPLES)
        self.assert_shows_players(self.address_of(process))


class App(WindowsTest):
    def call(self, path: str, body: object = None) -> Any:
        return json.load(LOOPBACK.open(self.address + path, None if body is None else json.dumps(body).encode()))

    def test_it_makes_a_video_of_the_sample_and_quits(self) -> None:
        process = self.start(wine_command("app", "--port", "0", "--no-browser"))
        self.address = self.address_of(process, "/[0-9a-f]{32}/")
        self.assertIn(b"<title>", LOOPBACK.open(self.address).read())
        self.assertIn("C:\\", [entry["path"] for entry in self.call("browse", {"path": ""})["shortcuts"]])
        self.call("sample", {})
        self.wait_until(lambda: self.call("matches"))
        job = self.call("jobs", {"verb": "render", "demos": "all", "label": "Финал",
                                 "options": [["from", 40], ["to", 42], ["fps", 10], ["size", "640x360"]]})
        self.wait_until(lambda: self.call(f"job?id={job['id']}")["state"] not in ("waiting", "running"))
        job = self.call(f"job?id={job['id']}")
        self.assertEqual(job["state"], "done", job)
        (self.folder / "a.mp4").write_bytes(LOOPBACK.open(self.address + job["files"][0]["url"]).read())
        self.assertEqual(len(decoded(self.folder / "a.mp4")), 20 * 640 * 360 * 4)
        self.call("quit", {})
        self.assertEqual(process.wait(PATIENCE_SECONDS), 0)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
