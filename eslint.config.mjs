import js from '@eslint/js';
import { configs as community } from '@n8n/eslint-plugin-community-nodes';
import nodesBase from 'eslint-plugin-n8n-nodes-base';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';
import { noCycle } from './scripts/no-cycle.mjs';

const SOURCE = ['src/**/*.ts', 'nodes/**/*.ts', 'credentials/**/*.ts'];
const PURE = [
	'text',
	'model',
	'values',
	'reply',
	'authoring',
	'facts',
	'outgoing',
	'report',
	'review',
	'mail',
	'readback',
	'audit',
	'guard',
];
const ADAPTERS = ['store', 'imap', 'smtp'];

/** Each of these packages has one folder that may import it. */
const OWNERS = { imapflow: 'imap', nodemailer: 'smtp', pg: 'store', 'node:sqlite': 'store' };

/** Imports run one way: nodes -> flows -> the rest. `closed` names what `files` may not import. */
function boundary(files, { closed, owner, n8n = false }) {
	const bans = Object.entries(OWNERS)
		.filter(([, folder]) => folder !== owner)
		// nodemailer's address parser is pure, and reads the headers of incoming mail too.
		.map(([name, folder]) => [
			`^${name}($|\\x2f(?!lib\\x2faddressparser$))`,
			`Only src/${folder} imports ${name}.`,
		]);
	if (!n8n) bans.push(['^@?n8n', 'Nothing in src/ imports n8n.']);
	// The patterns also go into selectors, where a slash must be written as \x2f.
	bans.push([
		`^(\\.\\.\\x2f)+(src\\x2f)?(${[...closed, 'test', 'testkit', 'scripts', 'bench'].join('|')})($|\\x2f)`,
		'Imports run one way: nodes -> flows -> the rest, and the pure folders do no I/O.',
	]);
	const lateImports = (regex) =>
		`ImportExpression[source.value=/${regex}/], CallExpression[callee.name="require"][arguments.0.value=/${regex}/]`;
	return {
		files,
		rules: {
			'no-restricted-imports': [
				'error',
				{ patterns: bans.map(([regex, message]) => ({ regex, message })) },
			],
			'no-restricted-syntax': [
				'error',
				...bans.map(([regex, message]) => ({ selector: lateImports(regex), message })),
			],
		},
	};
}

function n8nRules(files, preset, off) {
	return {
		files,
		plugins: { 'n8n-nodes-base': nodesBase },
		rules: { ...nodesBase.configs[preset].rules, ...off },
	};
}

const ABOVE_SRC = ['nodes', 'credentials'];

export default defineConfig(
	{ ignores: ['dist', 'coverage'] },
	{
		files: ['**/*.{ts,js,mjs}'],
		extends: [js.configs.recommended, typescript.configs.recommended],
		rules: {
			eqeqeq: ['error', 'smart'],
			// Mail is bytes: patterns name control characters on purpose.
			'no-control-regex': 'off',
			// n8n loads every node at its start, so heavy packages are required on first use.
			'@typescript-eslint/no-require-imports': 'off',
			'@typescript-eslint/no-unused-vars': [
				'error',
				{ argsIgnorePattern: '^_', ignoreRestSiblings: true },
			],
		},
	},
	{
		files: ['**/*.{js,mjs}'],
		languageOptions: {
			globals: Object.fromEntries(
				[
					...Object.getOwnPropertyNames(globalThis),
					'require',
					'module',
					'exports',
					'__dirname',
				].map((name) => [name, 'readonly']),
			),
		},
	},
	{
		files: SOURCE,
		plugins: { project: { rules: { 'no-cycle': noCycle } } },
		rules: {
			'project/no-cycle': 'error',
			'@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
		},
	},

	boundary(['src/**/*.ts'], { closed: ABOVE_SRC }),
	boundary(['src/flows/**/*.ts'], { closed: [...ABOVE_SRC, 'cli'] }),
	boundary(['src/ledger/**/*.ts'], { closed: [...ABOVE_SRC, 'cli', 'flows'] }),
	boundary(
		PURE.map((folder) => `src/${folder}/**/*.ts`),
		{ closed: [...ABOVE_SRC, 'cli', 'flows', 'ledger', ...ADAPTERS] },
	),
	ADAPTERS.map((owner) =>
		boundary([`src/${owner}/**/*.ts`], { closed: [...ABOVE_SRC, 'cli', 'flows', 'ledger'], owner }),
	),
	boundary(['nodes/**/*.ts', 'credentials/**/*.ts'], { closed: ['cli'], n8n: true }),

	{ files: ['package.json'], languageOptions: { parser: typescript.parser } },
	{
		files: ['nodes/**/*.ts', 'credentials/**/*.ts', 'package.json'],
		// n8n Cloud admits no package that opens sockets, so its extra rules do not apply.
		extends: [community.recommendedWithoutN8nCloudSupport],
		rules: {
			// IMAP, SMTP and MIME need libraries.
			'@n8n/community-nodes/no-runtime-dependencies': 'off',
			// The package has no public home or contact address yet, and an invented one would mislead.
			'@n8n/community-nodes/require-homepage': 'off',
			'@n8n/community-nodes/valid-author': 'off',
			// Only Mailbox may be an agent's tool, and this rule's fix would make one of every node.
			'@n8n/community-nodes/node-usable-as-tool': 'off',
			// These three see one file at a time, and what they look for is in nodes/shared: `testedBy`,
			// `pairedItem`, and the wrapper that turns every error into a NodeOperationError.
			'@n8n/community-nodes/credential-test-required': 'off',
			'@n8n/community-nodes/missing-paired-item': 'off',
			'@n8n/community-nodes/require-node-api-error': 'off',
			// `prepare` builds the package when it is installed from a git URL.
			'@n8n/community-nodes/no-forbidden-lifecycle-scripts': 'off',
		},
	},
	n8nRules(['package.json'], 'community', {}),
	n8nRules(['credentials/**/*.ts'], 'credentials', {
		// The docs have no public address yet.
		'n8n-nodes-base/cred-class-field-documentation-url-missing': 'off',
		// It wants the key of a page in n8n's own docs, which only built-in credentials have.
		'n8n-nodes-base/cred-class-field-documentation-url-miscased': 'off',
	}),
	n8nRules(['nodes/**/*.ts'], 'nodes', {
		// These want the literal 'main', which the newer node-connection-type-literal forbids.
		'n8n-nodes-base/node-class-description-inputs-wrong-regular-node': 'off',
		'n8n-nodes-base/node-class-description-outputs-wrong': 'off',
	}),
);
