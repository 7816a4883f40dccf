const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { dest, series, src } = require('gulp');

async function clean() {
	fs.rmSync('dist', { recursive: true, force: true });
}

async function compile() {
	const tsc = require.resolve('typescript/bin/tsc');
	const { status } = spawnSync(process.execPath, [tsc], { stdio: 'inherit' });
	if (status !== 0) throw new Error('The TypeScript compiler reported errors.');
	fs.chmodSync('dist/src/cli/main.js', 0o755);
}

/** n8n reads icons and codex files from beside the compiled nodes. */
function assets() {
	return src(['{nodes,credentials}/**/*.{svg,json}'], { base: '.', encoding: false }).pipe(
		dest('dist'),
	);
}

exports.build = series(clean, compile, assets);
