// One peer, in a thread of its own. Sharing ours would be unfair both ways: each collection would have to mark the
// other's heap, and growing Rapier's memory makes V8 check every typed array in the thread on each use.
// Nor may it import any of the engine, whose mere loading slows matter-js by more than half.
import { parentPort, workerData } from 'node:worker_threads';
import type { Layout } from './layout.ts';
import { matterPeer, type Peer, rapierPeer } from './peers.ts';
import { meanSpeed, type Round, timed } from './report.ts';

/** m. A box aims this far ahead of its car, so that it leans on what the car leans on. */
const LEAD = 1e-3;
/** The share of its distance from that point that a box makes up in one step. */
const CATCH_UP = 0.3;

const wrapAngle = (angle: number) => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

function posesOf(peer: Peer, count: number): Float32Array {
  const poses = new Float32Array(3 * count);
  const pose = [0, 0, 0];
  for (let box = 0; box < count; box++) {
    peer.read(box, pose);
    poses.set(pose, 3 * box);
  }
  return poses;
}

/** Steers the boxes along the path that our cars took, and times only the peer's own step. */
function follow(peer: Peer, path: readonly Float32Array[], dt: number): Round {
  const count = path[0].length / 3;
  const steps = path.length - 1;
  let elapsed = 0;
  let poses = path[0];
  for (let step = 0; step < steps; step++) {
    const [from, to] = [path[step], path[step + 1]];
    poses = posesOf(peer, count);
    for (let at = 0; at < 3 * count; at += 3) {
      const x = to[at] - from[at] + CATCH_UP * (from[at] + LEAD * Math.cos(from[at + 2]) - poses[at]);
      const y = to[at + 1] - from[at + 1] + CATCH_UP * (from[at + 1] + LEAD * Math.sin(from[at + 2]) - poses[at + 1]);
      const yaw = to[at + 2] - from[at + 2] + CATCH_UP * wrapAngle(from[at + 2] - poses[at + 2]);
      peer.setVelocity(at / 3, x / dt, y / dt, yaw / dt);
    }
    elapsed += timed(peer.step);
  }
  return { stepTime: elapsed / steps, speed: meanSpeed(poses, posesOf(peer, count), dt), contacts: peer.contacts() };
}

const { name, layout } = workerData as { name: string; layout: Layout };
const peer = name === 'matter-js' ? matterPeer(layout) : await rapierPeer(layout);
parentPort?.on('message', (path: Float32Array[]) => parentPort?.postMessage(follow(peer, path, layout.dt)));
parentPort?.postMessage('ready');
