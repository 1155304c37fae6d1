"""One demo under the stopwatch: runs the program and its baselines on it."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

FPS = 30
PLAIN_FRAMES = 450
LEAD_IN_SHARE = 0.05  # of a demo, left out because it is seldom play
REPEATS = 3  # for commands that take a few seconds at most; the fastest counts
# How much of the longest clip a row renders, so that slow formats take no longer than fast ones.
WHOLE, HALF, FIFTH, GLIMPSE = 1, 0.5, 0.2, 0.02
Word = str | int | float | Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the most memory that was resident


@dataclass(frozen=True)
class Video:
    cost: Cost
    frames: int
    size: int  # bytes

    @property
    def fps(self) -> float:
        return self.frames / self.cost.seconds

    @property
    def kbits(self) -> float:
        return self.size * 8 / 1000 / (self.frames / FPS)


def measure(*command: Word) -> Cost:
    """Times a whole process, and raises if it fails."""
    began = time.monotonic()
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    seconds = time.monotonic() - began
    if done.returncode != 0:
        raise RuntimeError(" ".join(done.stderr.splitlines()[:-1]))
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def fastest(*command: Word) -> Cost:
    return min((measure(*command) for _ in range(REPEATS)), key=lambda cost: cost.seconds)


class Subject:
    def __init__(self, demo: Path, build: Path, games: list[Path], longest_clip: float, scratch: Path,
                 windows: list[Word]) -> None:
        self.demo, self.scratch, self.longest_clip = demo, scratch, longest_clip
        self.program, self.baseline = build / "demradar", build / "baseline"
        self.windows = windows  # the words that run the Windows program, if there is one
        self.games = [word for game in games for word in ("--game", game)]

    def command(self, *arguments: Word) -> list[str]:
        return [str(word) for word in (self.program, *arguments, *self.games)]

    def timed(self, *arguments: Word) -> Cost:
        return fastest(*self.command(*arguments))

    def writing(self, name: str) -> list[Word]:
        return ["-o", self.scratch / name, "--force"]

    @cached_property
    def info(self) -> dict[str, Any]:
        printed = subprocess.check_output(self.command("info", self.demo, "--json"), stderr=subprocess.DEVNULL)
        return dict(json.loads(printed))

    @property
    def start(self) -> int:
        return int(self.info["duration"] * LEAD_IN_SHARE)

    def clip_seconds(self, share: float) -> int:
        return max(1, int(min(self.longest_clip, self.info["duration"] - self.start) * share))

    def clip(self, share: float) -> list[Word]:
        """The arguments that render `share` of the longest clip."""
        return ["render", self.demo, "--from", self.start, "--to", self.start + self.clip_seconds(share)]

    def render(self, name: str, *arguments: Word) -> Video:
        file = self.scratch / name
        cost = measure(*self.command(*arguments, *self.writing(name)))
        frames = subprocess.check_output(["ffprobe", "-v", "error", "-select_streams", "v:0", "-count_packets",
                                          "-show_entries", "stream=nb_read_packets", "-of", "default=nw=1:nk=1", file])
        size = file.stat().st_size
        file.unlink()
        return Video(cost, int(frames), size)

    @cache
    def video(self, share: float, name: str, *options: Word) -> Video:
        return self.render(name, *self.clip(share), *options)

    @cache
    def plain(self, preset: str) -> Video:
        """Every frame repainted and piped to ffmpeg, over a still of this demo."""
        moment = self.start + self.clip_seconds(0.5)
        measure(*self.command("frame", self.demo, "--at", moment, *self.writing("still.png")))
        video = self.scratch / "plain.mp4"
        script = (f'"$1" paint "$2" {PLAIN_FRAMES} | ffmpeg -v error -y -f rawvideo -pix_fmt bgr0 -s 1920x1080 '
                  f'-r {FPS} -i - -c:v libx264 -preset {preset} -pix_fmt yuv420p "$3"')
        cost = fastest("bash", "-o", "pipefail", "-c", script, "-", self.baseline, self.scratch / "still.png", video)
        return Video(cost, PLAIN_FRAMES, video.stat().st_size)

    def x264_alone(self, share: float, *options: Word) -> list[float]:
        """Seconds for a clip's own frames, shared out over all cores: without hints, and with."""
        pipe = self.scratch / "raw.mkv"
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
        with subprocess.Popen([self.baseline, "x264", pipe], stdout=subprocess.PIPE) as encoder:
            try:
                measure(*self.command(*self.clip(share), *options, "--encoder", "rawvideo", "-o", pipe))
            except RuntimeError:
                encoder.kill()
                raise
            return [float(seconds) / len(os.sched_getaffinity(0)) for seconds in encoder.communicate()[0].split()]

    @cached_property
    def md5sum(self) -> Cost:
        return fastest("md5sum", self.demo)
