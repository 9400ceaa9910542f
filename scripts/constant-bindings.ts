import type { Plugin } from 'vite';

/** The module that imports the whole engine. */
export const ENGINE_MODULE = /[\\/]src[\\/]simulation[\\/]simulation\.ts$/;

/**
 * Rewrites the engine's chunk so that V8 takes its top-level names for constants, which makes a step about 3% faster.
 * V8 reloads and checks an exported name at each use, and a declared function at each call, inlined or not. So the
 * chunk exports copies of its constants, and its functions become `const`, at the top, where they are as good as hoisted.
 */
export function constantBindings(): Plugin {
  return {
    name: 'constant-bindings',
    renderChunk(code, { moduleIds }) {
      if (!moduleIds.some((id) => ENGINE_MODULE.test(id))) return null;
      const textOf = ({ start, end }: { start: number; end: number }) => code.slice(start, end);
      const [imports, functions, others]: string[][] = [[], [], []];
      const constants = new Set<string>();
      let from = 0;
      for (const statement of this.parse(code).body) {
        const comments = code.slice(from, statement.start);
        from = statement.end;
        if (statement.type === 'ImportDeclaration') {
          imports.push(comments + textOf(statement));
        } else if (statement.type === 'FunctionDeclaration' && statement.id) {
          // It takes its name from the constant.
          const { name, start, end } = statement.id;
          const unnamed = code.slice(statement.start, start) + code.slice(end, statement.end);
          functions.push(`${comments}const ${name} = ${unnamed};`);
          constants.add(name);
        } else if (statement.type === 'ExportNamedDeclaration' && !statement.declaration && !statement.source) {
          for (const { local, exported } of statement.specifiers) {
            const copy = constants.has(textOf(local)) && `exported$${textOf(exported)}`;
            if (copy) others.push(`\nconst ${copy} = ${textOf(local)};`);
            others.push(`\nexport { ${copy || textOf(local)} as ${textOf(exported)} };`);
          }
        } else {
          const isConstant = statement.type === 'VariableDeclaration' && statement.kind === 'const';
          if (isConstant) for (const { id } of statement.declarations) constants.add(textOf(id));
          others.push(comments + textOf(statement));
        }
      }
      return `${[imports, functions, others].flat().join('')}\n`;
    },
  };
}
