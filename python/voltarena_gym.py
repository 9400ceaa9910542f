"""Gymnasium environments for a Voltarena scene that has "learning". Copy this file, or put its folder on the path.

    with VoltarenaEnv("scenes/learning/explore.json") as env:
        observation, info = env.reset(seed=1)
        observation, reward, terminated, truncated, info = env.step(env.action_space.sample())

It needs Gymnasium 1.1 or later, and Node with the voltarena package.
"""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

__all__ = ["VoltarenaEnv", "VoltarenaError", "VoltarenaVectorEnv"]

PROTOCOL = 1
# Seconds that a server has to leave by itself, before it is killed.
PATIENCE = 2
# Ctrl+C, and a notebook's interrupt, go to Python's whole process group, and must not end the server.
_OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if os.name == "nt" else {"start_new_session": True}


class VoltarenaError(RuntimeError):
    """A refusal or a failure. Each of `diagnostics` has a code and a message, and where known a file, line and key."""

    def __init__(self, message: str, diagnostics: Sequence[dict] = ()):
        super().__init__(message)
        self.diagnostics = list(diagnostics)


def _find_command() -> list[str]:
    """Node and the package's script. npm's launcher is passed over: on Windows, a shell would read its arguments."""
    here = Path(__file__).resolve().parent
    folders = [Path.cwd(), *Path.cwd().parents]
    scripts = []
    if launcher := shutil.which("voltarena"):
        folders.append(Path(launcher).parent)
        scripts.append(Path(launcher).resolve())
    packages = [folder / "node_modules" / "voltarena" for folder in folders]
    with contextlib.suppress(OSError, ValueError):
        if json.loads((here.parent / "package.json").read_bytes()).get("name") == "voltarena":
            packages.insert(0, here.parent)
    scripts = [package / "dist" / "cli.js" for package in packages] + scripts
    script = next((each for each in scripts if each.suffix == ".js" and each.is_file()), None)
    node = shutil.which("node")
    if not node or not script:
        missing = "the voltarena package" if node else "Node"
        raise VoltarenaError(f'cannot find {missing}: install it, or pass command=["node", "PATH/dist/cli.js"]')
    return [node, str(script)]


def _stop(process: subprocess.Popen, owner: int) -> None:
    # A forked worker inherits its parent's servers, which are not its own to stop.
    if os.getpid() != owner:
        return
    with contextlib.suppress(OSError):
        process.stdin.write(b'\n{"command":"close"}\n')
    with contextlib.suppress(OSError):
        process.stdin.close()
    process.stdout.close()
    try:
        process.wait(PATIENCE)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class _Server:
    """One `voltarena serve`. It ends on close(), when it is collected, and when Python exits or is killed."""

    def __init__(
        self,
        scene: str | os.PathLike,
        flags: Sequence[str],
        settings: Mapping[str, Any] | None = None,
        force: bool = False,
        command: Sequence[str | os.PathLike] | None = None,
    ):
        flags = [*flags, *(["--force"] if force else [])]
        for path, value in (settings or {}).items():
            text = os.fspath(value) if isinstance(value, (str, os.PathLike)) else json.dumps(value, default=_plain)
            flags.append(f"--set={path}={text}")
        arguments = [*map(os.fspath, command or _find_command()), "serve", *flags, "--", os.fspath(scene)]
        try:
            self.process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **_OWN_GROUP)
        except OSError as error:
            raise VoltarenaError(f"cannot start {arguments[0]}: {error}") from error
        self.close = weakref.finalize(self, _stop, self.process, os.getpid())
        self._requests = 0
        try:
            self.description = self.ask("describe")
            if self.description["protocol"] != PROTOCOL:
                raise VoltarenaError("the server speaks another protocol: use the voltarena_gym.py that came with it")
        except BaseException:
            self.close()
            raise

    def ask(self, command: str, **fields: Any) -> dict:
        if not self.close.alive:
            raise VoltarenaError("this environment is closed: make another")
        self._requests += 1
        request = json.dumps({"id": self._requests, "command": command, **fields}, default=_plain)
        # A server that has stopped may have left its reason to be read.
        with contextlib.suppress(OSError):
            self.process.stdin.write(request.encode() + b"\n")
            self.process.stdin.flush()
        for line in self.process.stdout:
            reply = json.loads(line)
            # Replies to requests that were interrupted, as in a notebook, are passed over.
            if reply.get("id", self._requests) != self._requests:
                continue
            if "error" in reply:
                raise VoltarenaError(reply["error"]["message"], reply["error"]["diagnostics"])
            return reply
        self.close()
        raise VoltarenaError(f"the server stopped with status {self.process.returncode}: see its standard error")

    def step(self, rows: Any) -> dict:
        # JSON has no NaN or infinity. Sent as text, they get the server's own error, which names the action.
        numbers = np.asarray(rows, dtype=np.float64)
        if not np.isfinite(numbers).all():
            numbers = np.where(np.isfinite(numbers), numbers.astype(object), numbers.astype(str))
        return self.ask("step", actions=numbers)

    def box(self, key: str, dtype: Any) -> gymnasium.spaces.Box:
        space = self.description[key]
        low = np.array([-np.inf if bound is None else bound for bound in space["low"]], dtype)
        high = np.array([np.inf if bound is None else bound for bound in space["high"]], dtype)
        return gymnasium.spaces.Box(low, high, dtype=dtype)


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    raise TypeError(f"{value!r} cannot be sent as JSON: give numbers, text, lists or dictionaries")


def _outcome(episode: dict) -> dict:
    """Without its return and length, for which Gymnasium has RecordEpisodeStatistics."""
    measures = {name: np.nan if value is None else float(value) for name, value in episode["measures"].items()}
    goals = {name: goal["passed"] for name, goal in episode["goals"].items()}
    return {"seed": episode["seed"], "time": float(episode["time"]), "measures": measures, "goals": goals}


def _refuse_options(options: Mapping | None) -> None:
    if options:
        raise VoltarenaError(f"reset() takes no options, and was given {list(options)}: use settings, or a seed")


class VoltarenaEnv(gymnasium.Env):
    """One world.

    `settings` replaces values of the scene by path, as --set does, and `force` runs it in spite of wiring errors.
    `command` starts the program, if it cannot be found. With `dtype=np.float64`, numbers keep every bit.
    """

    metadata = {"render_modes": []}

    def __init__(self, scene: str | os.PathLike, *, dtype: Any = np.float32, render_mode: None = None, **options: Any):
        if render_mode is not None:
            raise VoltarenaError("it draws nothing: give the policy to a controller, and use `voltarena view`")
        self._server = _Server(scene, ["--no-auto-reset"], **options)
        self.observation_space = self._server.box("observationSpace", dtype)
        self.action_space = self._server.box("actionSpace", dtype)
        self.observation_names = self._server.description["observationSpace"]["names"]
        self.action_names = self._server.description["actionSpace"]["names"]

    def reset(self, *, seed: int | None = None, options: dict | None = None):
        _refuse_options(options)
        super().reset(seed=seed)
        reply = self._server.ask("reset", seed=seed)
        return np.array(reply["observations"][0], self.observation_space.dtype), {"seed": reply["seeds"][0]}

    def step(self, action: Any):
        reply = self._server.step([action])
        observation = np.array(reply["observations"][0], self.observation_space.dtype)
        info = _outcome(reply["episodes"][0]) if reply["episodes"] else {}
        return observation, float(reply["rewards"][0]), reply["terminated"][0], reply["truncated"][0], info

    def result(self) -> dict:
        """The world as it is now, as `voltarena run --json` would print it."""
        return self._server.ask("result")["result"]

    def close(self) -> None:
        self._server.close()


class VoltarenaVectorEnv(VectorEnv):
    """Many worlds in one server. One that ends is reset in that step, and info["final_obs"] keeps what it last saw."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(self, scene: str | os.PathLike, num_envs: int = 1, *, dtype: Any = np.float32, **options: Any):
        self._server = _Server(scene, [f"--worlds={num_envs}"], **options)
        self.num_envs = num_envs
        self.single_observation_space = self._server.box("observationSpace", dtype)
        self.single_action_space = self._server.box("actionSpace", dtype)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_names = self._server.description["observationSpace"]["names"]
        self.action_names = self._server.description["actionSpace"]["names"]

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: dict | None = None):
        _refuse_options(options)
        super().reset(seed=seed if isinstance(seed, int) else None)
        reply = self._server.ask("reset", seed=seed)
        info = {"seed": np.array(reply["seeds"], np.int64), "_seed": np.ones(self.num_envs, bool)}
        return np.array(reply["observations"], self.observation_space.dtype), info

    def step(self, actions: Any):
        reply = self._server.step(actions)
        dtype = self.observation_space.dtype
        info: dict = {}
        for episode in reply["episodes"]:
            final = {"final_obs": np.array(episode["finalObservation"], dtype), "final_info": _outcome(episode)}
            info = self._add_info(info, final, episode["world"])
        flags = (np.array(reply[key], bool) for key in ("terminated", "truncated"))
        return np.array(reply["observations"], dtype), np.array(reply["rewards"], np.float64), *flags, info

    def result(self, world: int = 0) -> dict:
        """One world as it is now, as `voltarena run --json` would print it."""
        return self._server.ask("result", world=world)["result"]

    def close_extras(self, **_: Any) -> None:
        self._server.close()


if "Voltarena-v0" not in gymnasium.registry:
    gymnasium.register("Voltarena-v0", entry_point=VoltarenaEnv, vector_entry_point=VoltarenaVectorEnv)
