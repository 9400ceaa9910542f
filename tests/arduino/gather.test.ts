import { describe, expect, test } from 'vitest';
import { sketchesAmong } from '../../src/arduino/among.ts';
import { checkNames, checkUntrusted } from '../../src/arduino/guard.ts';
import { layOut } from '../../src/arduino/layout.ts';
import { openSketch } from '../../src/arduino/open.ts';
import { entryPointsOf } from '../../src/arduino/scan.ts';
import { WHOLE } from './support.ts';

const open = (path, files) => sketchesAmong(new Map(Object.entries(files)))(path, { board: 'uno' });
const namesOf = async (path, files) => Object.keys((await open(path, files)).files);

describe('which files are a sketch', () => {
  const robot = {
    'Robot/Robot.ino': `#include <Pid.h>\n// #include <Unused.h>\n${WHOLE}`,
    'Robot/a tab.ino': 'void turn() {}',
    'Robot/isr.cpp': '',
    'Robot/src/deep/motor.h': '',
    'Robot/notes.txt': '',
    'Robot/._Robot.ino': '',
    'Robot/test/other.cpp': '',
    'Robot/libraries/PID-master/src/Pid.h': '#include "Filter.h"',
    'Robot/libraries/PID-master/library.properties': 'ldflags=-x',
    'Robot/libraries/PID-master/examples/Demo/Demo.ino': WHOLE,
    'Robot/libraries/Unused/Unused.h': '',
    'libraries/Filter/Filter.h': '',
    'libraries/Filter/utility/sum.c': '',
  };

  test.each(['Robot', 'Robot/Robot.ino', 'Robot/a tab.ino'])(
    '%s is its folder, and the libraries it uses',
    async (path) => {
      const { main, files } = await open(path, robot);
      expect(main).toBe('Robot.ino');
      expect(Object.keys(files)).toEqual([
        '../libraries/Filter/Filter.h',
        '../libraries/Filter/utility/sum.c',
        'Robot.ino',
        'a tab.ino',
        'isr.cpp',
        'libraries/PID-master/src/Pid.h',
        'src/deep/motor.h',
      ]);
    },
  );

  test('a folder of another name keeps its tabs', async () => {
    const files = { 'car-main/a.pde': 'void turn() {}', 'car-main/Car.PDE': WHOLE, 'car-main/pc.cpp': 'int main() {}' };
    expect((await open('car-main', files)).main).toBe('Car.PDE');
    expect(await namesOf('car-main/Car.PDE', files)).toEqual(['Car.PDE', 'a.pde']);
  });

  test('a sketch among others has only what it includes, even if it is broken', async () => {
    const files = {
      'class/team-1.ino': `#include "motors.h"\n${WHOLE}`,
      'class/team-2.ino': WHOLE,
      'class/team-3.ino': 'void Setup() {}',
      'class/Motors.h': '',
      'class/Motors.cpp': '',
      'class/team-2.cpp': '',
    };
    expect(await namesOf('class/team-1.ino', files)).toEqual(['Motors.cpp', 'Motors.h', 'team-1.ino']);
    expect(await namesOf('class/team-3.ino', files)).toEqual(['team-3.ino']);
    await expect(open('class', files)).rejects.toThrow('name one of them: class/team-1.ino or class/team-2.ino');
  });

  test('a sketch is found inside an unzipped submission', async () => {
    const files = { 'entry.1/inner/Car/Car.ino': WHOLE, 'entry.1/__MACOSX/Car/Car.ino': '', 'empty/a.txt': '' };
    expect(await open('entry.1', files)).toMatchObject({ folder: 'entry.1/inner/Car', main: 'Car.ino' });
    await expect(open('empty', files)).rejects.toThrow('no sketch');
    expect(await open('missing.ino', files)).toBeUndefined();
  });

  test('where nothing can be listed, includes are followed', async () => {
    const files = { 'a/a.ino': '#include "b.h"', 'a/b.h': '', 'a/b.cpp': '' };
    const sketch = await openSketch('a', { board: 'uno' }, { read: async (path) => files[path] });
    expect(Object.keys(sketch.files)).toEqual(['a.ino', 'b.cpp', 'b.h']);
  });

  test('only a definition at the top level is an entry point', () => {
    const text = `void loop();\n/* void loop() {} */ char *s = "void loop() {";
      class Arm { void loop() { if (1) {} } }; void Arm::loop() {}\nvoid setup (void)\n{ }`;
    expect(entryPointsOf(text)).toEqual(['setup']);
  });
});

test('nothing in a build depends on the time or the place', () => {
  const { files } = layOut({ main: 'é.ino', files: { 'é.ino': 'f(__FILE__, __TIME__, "__FILE__");' } });
  expect([...files]).toEqual([['sketch/sketch.ino', 'f("é.ino", "00:00:00", "__FILE__");']]);
});

test.each(['../x.h', '/x.h', 'C:/x.h', 'src/../../x.h', 'a".cpp', '{x}.cpp'])('%s is never written to disk', (name) => {
  expect(checkNames({ main: 'a.ino', files: { 'a.ino': '', [name]: '' } })).toHaveLength(1);
});

describe('a sandboxed sketch', () => {
  const check = (text) =>
    checkUntrusted({ main: 'a.ino', files: { 'a.ino': `\n${text}`, 'src/b.h': '#include "../a.h"' } });

  test.each([
    '#include "/home/marks.csv"',
    '#include <C:\\marks.csv>',
    '#include "../marks.csv"',
    '#include <avr/../../../marks.csv>',
    '#include MARKS',
    '/* a */ %: /* b */ include_next "/marks.csv"',
    '#inc\\\nlude "/marks.csv"',
    '__asm__(".inc" "bin \\"marks.csv\\"");',
  ])('may not hold %j', (text) => {
    expect(check(text)).toMatchObject([{ code: 'sandbox', file: 'a.ino', line: 2 }]);
  });

  test('may include as sketches do', () => {
    expect(check('#include <avr/io.h>\n  # include "src/b.h" // Why #include this?\nint plasma;')).toEqual([]);
  });
});
