const pkg = (names) => `(^|/)node_modules/(${names})/`;
const runtime = { dependencyTypesNot: ['type-only'] };
const nodeOnly = ['^src/node\\.ts$', '^src/(cli|batch)/', '\\.node\\.ts$'];

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: [
    {
      name: 'components-stand-alone',
      from: { path: '^components/' },
      to: { path: '^(systems|src|scenes|bench|tests)/' },
    },
    { name: 'systems-know-only-components', from: { path: '^systems/' }, to: { path: '^(src|scenes|bench|tests)/' } },
    {
      name: 'scenes-are-data',
      comment: 'The page and the command load scenes as they load a user’s, and never import them.',
      from: { path: '^src/' },
      to: { path: '^(scenes|bench|tests)/' },
    },
    {
      name: 'scenes-import-only-voltarena',
      comment: 'What ships is written as a user would write it.',
      from: { path: '^scenes/' },
      to: { pathNot: ['^scenes/', '^src/index\\.ts$'] },
    },
    {
      name: 'scenes-import-voltarena-by-name',
      from: { path: '^scenes/' },
      to: { path: '^src/index\\.ts$', dependencyTypesNot: ['aliased'] },
    },
    {
      name: 'matter-only-in-collision',
      from: { pathNot: '^(systems/collision|bench)/' },
      to: { path: pkg('matter-js|@types/matter-js') },
    },
    { name: 'pixi-only-in-render', from: { pathNot: '^src/render/' }, to: { path: pkg('pixi\\.js') } },
    {
      name: 'node-only-in-node-entries',
      from: { pathNot: [...nodeOnly, '^bench/'] },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'browser-reaches-no-node',
      from: { path: '^src/(index\\.ts$|render/|app/)' },
      to: { path: nodeOnly, reachable: true },
    },
    {
      name: 'headless-reaches-no-pixi',
      from: { path: '^src/(index|node|cli/main)\\.ts$' },
      to: { path: pkg('pixi\\.js'), reachable: true },
    },
    {
      name: 'controller-library-reaches-no-package',
      comment: 'What a controller may import must also run in a sandbox.',
      from: { path: '^src/control/library\\.ts$' },
      to: { path: 'node_modules/', reachable: true },
    },
    {
      name: 'library-needs-no-dev-package',
      comment: 'Only the page is bundled with its packages.',
      from: { pathNot: '^(src/app|bench)/' },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only', 'npm-peer'] },
    },
    {
      name: 'queue-loads-only-when-used',
      comment: 'Its packages are optional peers.',
      from: {},
      to: { path: pkg('bullmq|ioredis'), dependencyTypesNot: ['type-only', 'type-import', 'dynamic-import'] },
    },
    {
      name: 'peers-load-no-engine',
      comment: 'It would slow them, and so flatter us.',
      from: { path: '^bench/(.*-thread|peers|report)\\.ts$' },
      to: { pathNot: ['^bench/(peers|report)\\.ts$', 'node_modules/'], dependencyTypesNot: ['type-only', 'core'] },
    },
    { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: runtime } },
    { name: 'no-unresolved', from: {}, to: { couldNotResolve: true } },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
