/** An ESLint rule: no file may import itself through others, not even for a type. */
import fs from 'node:fs';
import path from 'node:path';
import typescript from 'typescript';

const imports = new Map();

function resolve(from, specifier) {
	const target = path.resolve(path.dirname(from), specifier);
	const candidates = specifier.startsWith('.')
		? [`${target}.ts`, path.join(target, 'index.ts')]
		: [];
	return candidates.find((file) => fs.existsSync(file));
}

function importsOf(file) {
	const { mtimeMs } = fs.statSync(file);
	if (imports.get(file)?.mtimeMs !== mtimeMs) {
		const { importedFiles } = typescript.preProcessFile(fs.readFileSync(file, 'utf8'));
		imports.set(file, {
			mtimeMs,
			files: importedFiles.flatMap(({ fileName }) => resolve(file, fileName) ?? []),
		});
	}
	return imports.get(file).files;
}

function chainTo(goal, file, seen) {
	if (file === goal) return [file];
	if (seen.has(file)) return null;
	seen.add(file);
	for (const next of importsOf(file)) {
		const rest = chainTo(goal, next, seen);
		if (rest) return [file, ...rest];
	}
	return null;
}

export const noCycle = {
	meta: { type: 'problem', schema: [] },
	create({ filename, cwd, report }) {
		const seen = new Set();
		const check = ({ source }) => {
			const target = typeof source?.value === 'string' && resolve(filename, source.value);
			const chain = target && chainTo(filename, target, seen);
			if (!chain) return;
			const names = chain.map((file) => path.relative(cwd, file));
			report({ node: source, message: `Import cycle: ${names.join(' -> ')}` });
		};
		return {
			'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check,
		};
	},
};
