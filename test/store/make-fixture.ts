/**
 * Writes the fixture for the present store format. Run it once for each new format, and never
 * replace the fixture of a released one.
 *
 *     node scripts/run.js tsx test/store/make-fixture.ts
 */
import fs from 'node:fs';
import path from 'node:path';
import { rotateKeys } from '../../src/flows/administer';
import { erase } from '../../src/flows/audit/erase';
import { exportText } from '../../src/flows/audit/export';
import { readBackUnverified } from '../../src/flows/readback/replies';
import { STORE_VERSION } from '../../src/store/migrate';
import { fromSent } from '../../testkit/flow-settings';
import { type Kind, letter } from '../simulation/promises';
import { FlowHarness } from '../../testkit/flow-harness';

const MADE_AT = new Date('2026-01-05T09:00:00Z');

async function fill(harness: FlowHarness, folder: string): Promise<void> {
	let n = 0;
	const deliver = async (...kinds: Kind[]): Promise<void> => {
		for (const kind of kinds) {
			const raw = letter(++n, kind, MADE_AT);
			fs.writeFileSync(path.join(folder, `${n}.eml`), raw);
			await harness.mailbox.deliver(raw, { date: MADE_AT });
		}
	};
	harness.now = MADE_AT.getTime();
	const store = await harness.use({ folder });
	const { run } = harness;

	await deliver('answerable', 'unanswerable', 'newsletter', 'answerable', 'answerable');
	harness.smtp.fault('END', { drop: true, keep: false, match: 'c4@' });
	await harness.answer();
	await readBackUnverified(run, fromSent(run));
	await erase(run, [run.mailbox], 'c5@example.com');
	await rotateKeys(run);

	// The sixth is approved, and its execution has not reached Send Reply.
	await deliver('answerable');
	const [{ arrivals }] = await harness.receive();
	const [item] = await harness.decide(arrivals[0].mail);
	const { uidValidity } = await harness.mailbox.status();
	const scene = { madeAt: MADE_AT, uidValidity, item };
	fs.writeFileSync(path.join(folder, 'scene.json'), `${JSON.stringify(scene, null, '\t')}\n`);
	await fs.promises.writeFile(path.join(folder, 'audit.jsonl'), exportText(store, {}, 'jsonl'));
}

async function main(): Promise<void> {
	const folder = path.join(__dirname, 'fixtures', `format-${STORE_VERSION}`);
	fs.mkdirSync(folder);
	const harness = await FlowHarness.open();
	await fill(harness, folder).finally(() => harness.close());
}

void main();
