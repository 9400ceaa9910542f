import type { AnyNode, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';

/** Through these, code could keep something from one call to the next without a variable of its own. */
const HIDING_PLACES = new Set(['globalThis', 'self', 'global', 'window', 'module', 'eval', 'Function']);
/** These lead from any object to one that outlasts the call. */
const BACK_DOORS = /^(constructor|prototype|__proto__|valueOf|getPrototypeOf)$/;
/** Methods of lists that only call the function which they are given. */
const CALLERS = /^(map|flatMap|filter|find(Last)?(Index)?|some|every|forEach|reduce|sort|toSorted)$/;
const SCOPES = /^(BlockStatement|SwitchStatement|CatchClause|For(In|Of)?Statement)$/;
const PATTERNS = /^(ArrayPattern|ObjectPattern|AssignmentPattern|RestElement)$/;

const isFunction = ({ type }: AnyNode) => /^(Arrow)?Function(Expression|Declaration)$/.test(type);
const isNamed = (node: AnyNode, name: string) => node.type === 'Identifier' && node.name === name;
const rootOf = (node: AnyNode): AnyNode => (node.type === 'MemberExpression' ? rootOf(node.object) : node);
const keyOf = (node: AnyNode) =>
  node.type === 'MemberExpression' && !node.computed && node.property.type === 'Identifier' ? node.property.name : '';

/** Whether a value is sure to be a function or a primitive, or one that has been judged where it was made. */
function isFixed(node: AnyNode | null | undefined): boolean {
  switch (node?.type) {
    case 'Literal':
      return !('regex' in node);
    case 'ParenthesizedExpression':
      return isFixed(node.expression);
    case 'MemberExpression':
      return isFixed(node.object);
    case 'CallExpression':
      return isNamed(node.callee, 'require');
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'Identifier':
      return true;
    case 'UnaryExpression':
      return isFixed(node.argument);
    case 'BinaryExpression':
      return isFixed(node.left) && isFixed(node.right);
    default:
      return false;
  }
}

function isFixedStatement(node: AnyNode): boolean {
  if (node.type === 'VariableDeclaration') {
    const isImport = (init?: AnyNode | null) => init?.type === 'CallExpression';
    return node.declarations.every(
      ({ id, init }) => id.type === 'Identifier' && isFixed(init) && (node.kind === 'const' || isImport(init)),
    );
  }
  if (node.type !== 'ExpressionStatement') return node.type === 'FunctionDeclaration' || node.type === 'EmptyStatement';
  const { expression } = node;
  if (expression.type === 'AssignmentExpression')
    return isNamed(rootOf(expression.left), 'exports') && isFixed(expression.right);
  // Sucrase marks a module with `Object.defineProperty(exports, "__esModule", …)`.
  const [, key] = expression.type === 'CallExpression' ? expression.arguments : [];
  return expression.type === 'Literal' || (key?.type === 'Literal' && key.value === '__esModule');
}

/** `name` or `name.key`, for an expression that is one of those. */
function pathOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'MemberExpression' && node.object.type === 'Identifier'
    ? `${node.object.name}.${keyOf(node)}`
    : '';
}

/** Gives a test of whether an expression at the top level, or one that reads from there, is sure to be a primitive. */
function primitivesOf(tree: Program): (node: AnyNode) => boolean {
  const known = new Set(['undefined', 'NaN', 'Infinity']);
  const isPrimitive = (node: AnyNode): boolean => {
    if (node.type === 'ParenthesizedExpression') return isPrimitive(node.expression);
    if (/^(Literal|UnaryExpression|BinaryExpression)$/.test(node.type)) return true;
    return known.has(pathOf(node)) || /^(Math|Number)\.[A-Z]/.test(pathOf(node));
  };
  const note = (target: AnyNode, value?: AnyNode | null) =>
    value && isPrimitive(value) ? known.add(pathOf(target)) : known.delete(pathOf(target));
  for (const node of tree.body) {
    if (node.type === 'VariableDeclaration') for (const { id, init } of node.declarations) note(id, init);
    else if (node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression')
      note(node.expression.left, node.expression.right);
  }
  known.delete('');
  known.delete('exports.');
  return isPrimitive;
}

/** The names that a pattern declares. */
function namesIn(pattern: AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((entry) => namesIn(entry.type === 'Property' ? entry.value : entry));
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

/** For each function and block, the variables that it makes afresh. A `var` counts only in its block, which is safe. */
function localsOf(tree: Program): Map<AnyNode, string[]> {
  const locals = new Map<AnyNode, string[]>();
  const declare = (scope: AnyNode | undefined, patterns: readonly (AnyNode | null | undefined)[]) =>
    scope && locals.set(scope, [...(locals.get(scope) ?? []), ...patterns.flatMap(namesIn)]);
  fullAncestor(tree, (node, _, ancestors) => {
    if ('params' in node) declare(node, node.params);
    if (node.type === 'CatchClause') declare(node, [node.param]);
    if ('id' in node && /^(VariableDeclarator|(Function|Class)Declaration)$/.test(node.type))
      declare(ancestors.filter(({ type }) => SCOPES.test(type)).at(-1), [node.id]);
  });
  return locals;
}

/** Whether `parent` writes to, or declares, its child `node`. */
function isTarget(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === 'UnaryExpression') return parent.operator === 'delete';
  if (/^(Assignment(Expression|Pattern)|For(In|Of)Statement)$/.test(parent.type))
    return 'left' in parent && parent.left === node;
  return parent.type === 'UpdateExpression' || PATTERNS.test(parent.type);
}

/** Whether `parent` only calls its child `node` or computes with it, and so hands it to nothing that could write to it. */
function isOnlyUsed(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === 'CallExpression' || parent.type === 'NewExpression') {
    if (parent.callee === node) return !isNamed(node, 'require');
    return parent.arguments[0] === node && CALLERS.test(keyOf(parent.callee));
  }
  return /^(Unary|Binary|Member)Expression$/.test(parent.type) || ('test' in parent && parent.test === node);
}

/** From the name that ends `ancestors` out to the whole of `name.a.b`, or of Sucrase's `(0, name.a)`, and its parent. */
function referenceAt(ancestors: readonly AnyNode[]): [reference: AnyNode, parent: AnyNode] {
  const continues = (node: AnyNode, parent: AnyNode) =>
    parent.type === 'MemberExpression'
      ? parent.object === node
      : /^(Parenthesized|Chain|Sequence)Expression$/.test(parent.type);
  let at = ancestors.length - 1;
  while (continues(ancestors[at], ancestors[at - 1])) at--;
  return [ancestors[at], ancestors[at - 1]];
}

/**
 * Whether a compiled module keeps nothing from one call to the next. It must have only functions and primitive
 * constants. A function is an object too, as are imports and globals, so each may be called but neither written to
 * nor handed on: what an alias does is not followed. When in doubt it says no, which costs a snapshot only time.
 */
export function isStateless(tree: Program): boolean {
  if (!tree.body.every(isFixedStatement)) return false;
  const [locals, isPrimitive] = [localsOf(tree), primitivesOf(tree)];
  const mayKeepState = (node: AnyNode, ancestors: readonly AnyNode[]): boolean => {
    if (node.type === 'ThisExpression' || node.type === 'MetaProperty' || BACK_DOORS.test(keyOf(node))) return true;
    if (node.type !== 'Identifier') return false;
    if (HIDING_PLACES.has(node.name)) return true;
    const isLasting = ancestors.some(isFunction) && !ancestors.some((scope) => locals.get(scope)?.includes(node.name));
    if (!isLasting) return false;
    const [reference, parent] = referenceAt(ancestors);
    if (isFunction(parent) && 'id' in parent && parent.id === node) return false;
    return (
      isTarget(reference, parent) || !(isPrimitive(node) || isPrimitive(reference) || isOnlyUsed(reference, parent))
    );
  };
  let keepsState = false;
  fullAncestor(tree, (node, _, ancestors) => {
    keepsState ||= mayKeepState(node, ancestors);
  });
  return !keepsState;
}
