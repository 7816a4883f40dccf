import fs from 'node:fs';
import path from 'node:path';
import { cached, ROOT } from '../../../scripts/setup/places';
import { step } from '../../../scripts/setup/step';
import { removeFolder, scratchFolder } from '../scratch';

export const N8N_VERSION = '2.41.1';
const QUIET = ['--no-audit', '--no-fund'];

/** Returns the folder whose node_modules holds n8n. The first call on a machine takes minutes. */
export function installN8n(): Promise<string> {
	return cached(`n8n-${N8N_VERSION}`, async (cwd) => {
		const manifest = { private: true, dependencies: { n8n: N8N_VERSION } };
		fs.writeFileSync(path.join(cwd, 'package.json'), JSON.stringify(manifest));
		const title = `Installing n8n ${N8N_VERSION} (once, about 5 minutes)`;
		await step(title, 'npm', ['install', '--ignore-scripts', ...QUIET], { cwd });
		await step(
			"Building n8n's SQLite driver",
			'npm',
			['rebuild', 'sqlite3', '--ignore-scripts=false'],
			{
				cwd,
				env: { JOBS: 'max', ...localHeaders() },
			},
		);
	});
}

/** Spares node-gyp a download. conda-forge keeps libuv's headers beside Node's, not among them. */
function localHeaders(): NodeJS.ProcessEnv {
	const prefix = path.resolve(process.execPath, '..', '..');
	if (!fs.existsSync(path.join(prefix, 'include', 'node', 'node_api.h'))) return {};
	return { npm_config_nodedir: prefix, CXXFLAGS: `-I${path.join(prefix, 'include')}` };
}

/** Packs the built checkout into `folder`, and returns the tarball's path. */
export async function packTarball(folder: string): Promise<string> {
	if (!fs.existsSync(path.join(ROOT, 'dist'))) throw new Error('Run `npm run build` first.');
	await step('Packing the package', 'npm', [
		'pack',
		'--ignore-scripts',
		'--pack-destination',
		folder,
	]);
	return path.join(folder, fs.globSync('*.tgz', { cwd: folder })[0]);
}

/** Unpacks a tarball into `target` as n8n's installer does: runtime dependencies only, no scripts. */
export async function installTarball(tarball: string, target: string): Promise<void> {
	fs.mkdirSync(target, { recursive: true });
	await step('Unpacking it', 'tar', ['-xzf', tarball, '-C', target, '--strip-components=1']);
	const file = path.join(target, 'package.json');
	const manifest = JSON.parse(fs.readFileSync(file, 'utf8'));
	for (const kind of ['dev', 'peer', 'optional']) delete manifest[`${kind}Dependencies`];
	fs.writeFileSync(file, JSON.stringify(manifest, null, 2));
	const flags = [
		'--ignore-scripts',
		'--bin-links=false',
		'--install-strategy=shallow',
		'--package-lock=false',
	];
	await step(
		"Installing it as n8n's installer does",
		'npm',
		['install', '--prefer-offline', ...flags, ...QUIET],
		{
			cwd: target,
		},
	);
}

/** The installed package, made once per run. Test files learn of it through the environment. */
export async function installedPackage(): Promise<string> {
	process.env.SAFE_REPLY_E2E_PACKAGE ??= await (installing ??= packAndInstall());
	return process.env.SAFE_REPLY_E2E_PACKAGE;
}

let installing: Promise<string> | undefined;

async function packAndInstall(): Promise<string> {
	const folder = scratchFolder('package');
	process.once('exit', () => removeFolder(folder));
	const target = path.join(folder, 'package');
	await installTarball(await packTarball(folder), target);
	return target;
}
