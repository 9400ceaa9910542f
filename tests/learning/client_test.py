"""Run by python.test.ts, once dist/ is built."""

import gc
import os
import signal
import sys
import time
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "python"))
from voltarena_gym import VoltarenaEnv, VoltarenaError

SCENE = ROOT / "scenes" / "learning" / "explore.json"


class ClientTest(unittest.TestCase):
    def test_passes_the_checker_without_a_warning(self):
        with warnings.catch_warnings(), gymnasium.make("Voltarena-v0", scene=SCENE) as env:
            warnings.simplefilter("error")
            check_env(env.unwrapped)
        self.assertEqual(env.unwrapped._server.process.poll(), 0)

    def test_a_vector_world_is_a_single_one(self):
        options = {"scene": SCENE, "settings": {"seconds": "200 ms"}, "dtype": np.float64}
        many = gymnasium.make_vec("Voltarena-v0", num_envs=3, **options)
        self.addCleanup(many.close)
        with VoltarenaEnv(**options) as one:
            np.testing.assert_array_equal(many.reset(seed=10)[0][2], one.reset(seed=12)[0])
            many.action_space.seed(1)
            for _ in range(2):
                actions = many.action_space.sample()
                observations, rewards, _, truncated, info = many.step(actions)
                observation, reward, _, is_truncated, own = one.step(actions[2])
                self.assertIn(observations, many.observation_space)
                self.assertEqual((rewards[2], truncated[2]), (reward, is_truncated))
            self.assertTrue(is_truncated)
            np.testing.assert_array_equal(info["final_obs"][2], observation)
            self.assertEqual((info["final_info"]["seed"][2], own["seed"], own["time"]), (12, 12, 0.2))
            one.reset()
            self.assertEqual(many.result(2)["hash"], one.result()["hash"])

    def test_it_outlives_errors_and_interrupts_and_no_process_is_left(self):
        with self.assertRaisesRegex(VoltarenaError, 'did you mean "left"'):
            VoltarenaEnv(SCENE, settings={"learning.actions": [{"motor": "lft"}]})
        env = VoltarenaEnv(SCENE)
        env.reset(seed=1)
        for action, message in [([0, np.nan], "car.right in world 0"), ([0], "has 1 numbers")]:
            with self.assertRaisesRegex(VoltarenaError, message):
                env.step(action)
        if os.name == "posix":
            # Ctrl+C, to a group that holds only this process and what it starts.
            with self.assertRaises(KeyboardInterrupt):
                os.killpg(os.getpid(), signal.SIGINT)
                time.sleep(60)
        self.assertIn(env.step([1, 1])[0], env.observation_space)
        process = env._server.process
        del env
        gc.collect()
        self.assertEqual(process.poll(), 0)


if __name__ == "__main__":
    if os.name == "posix":
        os.setpgrp()
        signal.signal(signal.SIGINT, signal.default_int_handler)
    unittest.main()
