import { NONE } from '../../components/component.ts';
import { defineResource } from '../../components/world.ts';
import type { Stores } from '../stores.ts';

/** The groups of assemblies that this step's contacts join, as linked lists that end in `NONE`. */
export class IslandLists {
  /** By assembly: the lowest assembly of its island, and the next in its list. */
  root = new Int32Array(0);
  nextMember = new Int32Array(0);
  /** By root: the island's first contact, and the speed in m/s of its fastest member. */
  firstContact = new Int32Array(0);
  topSpeed = new Float64Array(0);
  /** m/s, the greatest of those. */
  fastest = 0.5;
  /** By assembly: the first of the contacts that it is part of. */
  ownContact = new Int32Array(0);
  /** By assembly: the last sweep of this step that must visit it, or `NONE`. */
  dueUntil = new Int32Array(0);
  /** By assembly: 1 if it needs the general sweeps, as the closed form for one axle does not suit it. */
  isSwept = new Uint8Array(0);
  /** An assembly's body has its row plus this. */
  sceneryCount = 0;
  /** By contact: the next of its island, of its body a, and of its body b. */
  nextContact = new Int32Array(0);
  nextOfA = new Int32Array(0);
  nextOfB = new Int32Array(0);
  /** The assemblies that have a contact. Only their entries differ from those of an island of one. */
  touching = new Int32Array(0);
  touchingCount = 0;

  /** Makes each assembly an island of its own. */
  separate(count: number): void {
    const { root, nextMember, firstContact, ownContact, dueUntil, isSwept, topSpeed, touching } = this;
    for (let index = 0; index < this.touchingCount; index++) {
      const member = touching[index];
      root[member] = member;
      nextMember[member] = NONE;
      firstContact[member] = NONE;
      ownContact[member] = NONE;
      dueUntil[member] = NONE;
      isSwept[member] = 0;
      topSpeed[member] = 0;
    }
    this.touchingCount = 0;
    this.fastest = 0;
    if (root.length < count) this.allocate(2 * count);
  }

  private allocate(size: number): void {
    const emptyLists = () => new Int32Array(size).fill(NONE);
    this.root = new Int32Array(size).map((_, member) => member);
    this.nextMember = emptyLists();
    this.firstContact = emptyLists();
    this.ownContact = emptyLists();
    this.dueUntil = emptyLists();
    this.isSwept = new Uint8Array(size);
    this.topSpeed = new Float64Array(size);
    this.touching = new Int32Array(size);
  }

  rootOf(member: number): number {
    const { root } = this;
    let found = member;
    while (root[found] !== found) {
      root[found] = root[root[found]];
      found = root[found];
    }
    return found;
  }

  /** Joins the islands of two assemblies, the faster of which moves at `speed`. */
  join(a: number, b: number, speed: number): void {
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    const lower = Math.min(rootA, rootB);
    this.root[Math.max(rootA, rootB)] = lower;
    this.topSpeed[lower] = Math.max(this.topSpeed[rootA], this.topSpeed[rootB], speed);
    this.fastest = Math.max(this.fastest, speed);
  }

  /** Threads the lists, with contacts in ascending order, once all of them are known. */
  link({ contact }: Stores, contactCount: number, sceneryCount: number): void {
    if (this.nextContact.length < contactCount) {
      this.nextContact = new Int32Array(2 * contactCount);
      this.nextOfA = new Int32Array(2 * contactCount);
      this.nextOfB = new Int32Array(2 * contactCount);
    }
    this.sceneryCount = sceneryCount;
    const { root, firstContact, ownContact } = this;
    for (let row = contactCount - 1; row >= 0; row--) {
      const a = contact.a[row] - sceneryCount;
      const b = contact.b[row] - sceneryCount;
      if (ownContact[a] === NONE) this.enlist(a);
      this.nextContact[row] = firstContact[root[a]];
      firstContact[root[a]] = row;
      this.nextOfA[row] = ownContact[a];
      ownContact[a] = row;
      if (b < 0) continue;
      if (ownContact[b] === NONE) this.enlist(b);
      this.nextOfB[row] = ownContact[b];
      ownContact[b] = row;
    }
  }

  private enlist(member: number): void {
    const { root, nextMember } = this;
    this.touching[this.touchingCount++] = member;
    const lowest = this.rootOf(member);
    if (lowest === member) return;
    root[member] = lowest;
    nextMember[member] = nextMember[lowest];
    nextMember[lowest] = member;
  }
}

export const Islands = defineResource('islands', () => new IslandLists());
