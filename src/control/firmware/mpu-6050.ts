import { Sensor } from '../../../components/sensor.ts';
import { clamp } from '../../../systems/math/index.ts';
import { GRAVITY } from '../../../systems/plan/wheel-loads.ts';
import { Imu, ImuAxis } from '../../../systems/sensors/imus.ts';
import { delayedReading } from '../../../systems/sensors/sampling.ts';
import { Device } from './device.ts';

/** From InvenSense's register map. The offset registers are known from its application notes. */
const ACCEL_OFFSETS = 0x06;
const GYRO_OFFSETS = 0x13;
const GYRO_CONFIG = 0x1b;
const ACCEL_CONFIG = 0x1c;
const INT_STATUS = 0x3a;
const ACCEL_OUT = 0x3b;
const TEMP_OUT = 0x41;
const GYRO_OUT = 0x43;
const LAST_OUT = 0x60;
const SIGNAL_PATH_RESET = 0x68;
const USER_CTRL = 0x6a;
const PWR_MGMT_1 = 0x6b;
const WHO_AM_I = 0x75;
const REGISTERS = 128;

const DEVICE_RESET = 0x80;
const SLEEP = 0x40;
const DATA_READY = 0x01;
const DMP_OR_FIFO = 0xc0;
/** The bits of USER_CTRL that clear themselves. */
const USER_RESETS = 0x0f;
/** What WHO_AM_I holds, whichever address the chip is at. */
const IDENTITY = 0x68;

/** m/s², and rad/s: the narrowest ranges. Each of the others is twice the last. */
const ACCEL_RANGE = 2 * GRAVITY;
const GYRO_RANGE = (250 * Math.PI) / 180;
const FULL_SCALE = 32_768;
/** A count of an offset register is one of ±16 g, or of ±1000°/s. */
const ACCEL_OFFSET_UNIT = (8 * ACCEL_RANGE) / FULL_SCALE;
const GYRO_OFFSET_UNIT = (4 * GYRO_RANGE) / FULL_SCALE;
/** 25 °C, at 340 counts a degree from 36.53 °C. */
const ROOM_TEMPERATURE = Math.round((25 - 36.53) * 340);

/** The IMU behind an MPU-6050's registers. It lies flat, with x forward and z up. */
export class Mpu6050 extends Device {
  private readonly registers = new Uint8Array(REGISTERS);
  private readonly words = new DataView(this.registers.buffer);
  private pointer = 0;
  private isPointing = false;
  private wasPowered = false;

  connect(): void {}

  fire(): void {}

  override beginStep(): void {
    const { isPowered } = this;
    if (isPowered && !this.wasPowered) this.reset();
    this.wasPowered = isPowered;
    const { world } = this.socket;
    const { range } = world.table(ImuAxis).columns;
    const first = world.table(Imu).columns.firstAxis[this.rowOf(Imu)];
    range.fill(this.rangeOf(ACCEL_CONFIG, ACCEL_RANGE), first, first + 2);
    range[first + 2] = this.rangeOf(GYRO_CONFIG, GYRO_RANGE);
  }

  /** Returns whether it acknowledges its address. */
  open(isWrite: boolean): boolean {
    if (!this.wasPowered || !this.socket.board.stores.sensor.isLinked[this.rowOf(Sensor)]) return false;
    this.isPointing = isWrite;
    // One read sees one sample, however long it takes.
    if (!isWrite && !(this.registers[PWR_MGMT_1] & SLEEP)) this.sample();
    if (!isWrite && this.registers[PWR_MGMT_1] & SLEEP && this.pointer >= ACCEL_OUT && this.pointer <= LAST_OUT) {
      const message = `the firmware reads ${this.id} while it is asleep, so its readings do not change: first write 0 to its register 0x6B`;
      this.socket.warn('imu-asleep', this.id, message);
    }
    return true;
  }

  write(value: number): void {
    const at = this.pointer;
    this.pointer = (this.isPointing ? value : at + 1) % REGISTERS;
    if (this.isPointing) this.isPointing = false;
    else this.store(at, value);
  }

  read(): number {
    const value = this.registers[this.pointer];
    this.pointer = (this.pointer + 1) % REGISTERS;
    return value;
  }

  private store(at: number, value: number): void {
    if (at === WHO_AM_I || at === SIGNAL_PATH_RESET || (at >= INT_STATUS && at <= LAST_OUT)) return;
    this.registers[at] = at === USER_CTRL ? value & ~USER_RESETS : value;
    if (at === PWR_MGMT_1 && value & DEVICE_RESET) this.reset();
    if (at === USER_CTRL && value & DMP_OR_FIFO) {
      const message = `the firmware turns on the FIFO or the motion processor of ${this.id}, which are not simulated: read its registers from 0x3B, as getMotion6() does`;
      this.socket.warn('not-simulated', this.id, message);
    }
  }

  private reset(): void {
    this.registers.fill(0);
    this.registers[PWR_MGMT_1] = SLEEP;
    this.registers[WHO_AM_I] = IDENTITY;
  }

  private rangeOf(register: number, narrowest: number): number {
    return narrowest * (1 << ((this.registers[register] >> 3) & 3));
  }

  private sample(): void {
    const { world, board } = this.socket;
    const at = delayedReading(board.stores, this.rowOf(Sensor), world.step);
    const [forward, leftward, yawRate] = board.stores.reading.subarray(at, at + 3);
    const put = (values: number[], out: number, range: number, offsets: number, offsetUnit: number) => {
      for (const [axis, value] of values.entries()) {
        const trimmed = value + this.words.getInt16(offsets + 2 * axis) * offsetUnit;
        const counts = Math.round((FULL_SCALE * trimmed) / range);
        this.words.setInt16(out + 2 * axis, clamp(counts, -FULL_SCALE, FULL_SCALE - 1));
      }
    };
    const accelRange = this.rangeOf(ACCEL_CONFIG, ACCEL_RANGE);
    put([forward, leftward, GRAVITY], ACCEL_OUT, accelRange, ACCEL_OFFSETS, ACCEL_OFFSET_UNIT);
    put([0, 0, yawRate], GYRO_OUT, this.rangeOf(GYRO_CONFIG, GYRO_RANGE), GYRO_OFFSETS, GYRO_OFFSET_UNIT);
    this.words.setInt16(TEMP_OUT, ROOM_TEMPERATURE);
    this.registers[INT_STATUS] = DATA_READY;
  }
}
