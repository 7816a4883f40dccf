import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as gate from '../../src/gate';
import { rulesOf } from './drafts';

const page = readFileSync(join(__dirname, '../../docs/gate-rules.md'), 'utf8');
const codeBlock = (language: string) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];

test('the page lists exactly the rule codes, with their descriptions', () => {
	const section = page.split('## Rule codes')[1].split('\n## ')[0];
	const rows = [...section.matchAll(/^\| `(\w+)` +\| (.+?) +\|$/gm)];

	expect(rows.map(([, code, meaning]) => [code, meaning])).toEqual(Object.entries(gate.RULES));
});

test('the opening example does what it says', () => {
	const run = new Function('require', `${codeBlock('js')}\nreturn { violations, repaired };`);

	const { violations, repaired } = run(() => gate);

	expect(violations).toMatchObject([{ rule: 'conditionDropped' }]);
	expect(repaired.reply).toContain('Unused items');
});

test('the example pack works', () => {
	const fact = 'La livraison coûte 5 €.';
	const reply = `Bonjour Sam,\n\nMerci pour votre message. ${fact}\n\nCordialement,\nL’équipe Acme Tools`;

	expect(rulesOf(fact, reply, { languages: [JSON.parse(codeBlock('json'))] })).toEqual([]);
});
