/**
 * Runs mail through n8n in queue mode while its parts are killed and restarted.
 *
 *     npm run test:queue               1,000 messages
 *     npm run test:queue -- --short    150 messages and fewer faults
 */
import { parseArgs } from 'node:util';
import { MINUTE, SECOND } from '../../src/duration';
import { verifyStore } from '../../src/flows/audit/verify';
import { listMessages } from '../../src/flows/ledger/views';
import { count } from '../../src/store/database';
import { concernsOf } from '../../src/ledger/concerns';
import { CLAIM_SILENCE } from '../../src/ledger/lifecycle';
import { until } from '../../testkit/real';
import {
	checkPromises,
	type Kind,
	letter,
	numberOf,
	replyOf,
	type Story,
	tally,
} from '../simulation/promises';
import { type Cluster, revive, withCluster } from './cluster';
import * as faults from './faults';

interface Form {
	messages: number;
	faults: faults.Fault[];
}

const { killWorker, killMain, restartDovecot, restartPostgres, recreateFolder } = faults;

// The folder is recreated last: for hours afterwards, a wave of mail would be held as migrated.
const SHORT: Form = {
	messages: 150,
	faults: [killWorker, restartDovecot, restartPostgres, killMain, recreateFolder],
};
const FULL: Form = {
	messages: 1000,
	faults: [
		...[killWorker, restartDovecot, restartPostgres, killMain, faults.killEveryProcess],
		...[killWorker, restartPostgres, restartDovecot, faults.killWorkerInOutage, recreateFolder],
	],
};

const PATIENCE = { timeoutMs: 6 * MINUTE, everyMs: SECOND };

const results: boolean[] = [];
const startedAt = Date.now();

function say(text: string): void {
	console.log(`${String(Math.round((Date.now() - startedAt) / SECOND)).padStart(4)} s  ${text}`);
}

function check(claim: string, ok: boolean, findings: string[] = []): void {
	results.push(ok);
	say(`${ok ? 'ok    ' : 'FAILED'} ${claim}`);
	for (const finding of findings.slice(0, 20)) say(`         ${finding}`);
}

function kindOf(n: number): Kind {
	if (n % 20 === 0) return 'newsletter';
	if (n % 10 === 3) return 'unanswerable';
	return n % 5 === 1 ? 'partial' : 'answerable';
}

/** Delivers a wave of mail, and has the fault land on one of the next replies. */
async function endure(
	cluster: Cluster,
	fault: faults.Fault,
	letters: Buffer[],
	wave: Buffer[],
): Promise<void> {
	const { smtp, dovecot, observer } = cluster;
	const fileCopy = smtp.onMessage;
	const delivered = dovecot.account().deliverMany(wave);
	const target = smtp.messages.length + Math.ceil(wave.length / 4);
	let struck: Promise<number> | undefined;
	smtp.onMessage = async (reply) => {
		const copied = fileCopy?.(reply);
		if (!struck && smtp.messages.length >= target) {
			struck = delivered.then(async () => {
				const leased = `messages WHERE state = 'running' AND due_at > ?`;
				const inFlight = await count(observer.store.sql, leased, [Date.now()]);
				await fault.strike({ ...cluster, reply, letters });
				return inFlight;
			});
			await Promise.allSettled([struck]);
		}
		await copied;
	};
	await delivered;
	// Once the fault has begun, only its own end revives: a process cannot start while PostgreSQL is down.
	const hasStruck = async (): Promise<boolean> => {
		if (!struck)
			await revive(cluster).catch((error) => {
				if (!struck) throw error;
			});
		return struck !== undefined;
	};
	await until(hasStruck, {
		...PATIENCE,
		everyMs: 100,
		what: `replies before the ${fault.name}`,
	});
	const inFlight = (await struck) ?? 0;
	smtp.onMessage = fileCopy;
	check(`${fault.name}, with ${inFlight} messages under way`, inFlight > 0);
	await fault.mend?.(cluster);
	await revive(cluster);
}

async function hasTakenIn(cluster: Cluster, messages: number): Promise<boolean> {
	await revive(cluster);
	const { uidValidity } = await cluster.dovecot.account().status();
	const caughtUp = 'watermarks WHERE uid_validity = ? AND last_uid = ?';
	return (await count(cluster.observer.store.sql, caughtUp, [String(uidValidity), messages])) > 0;
}

/** Skips the waits between attempts, which grow to hours. Leases run out by themselves. */
async function isDrained(cluster: Cluster): Promise<boolean> {
	const { sql, now } = cluster.observer.store;
	await revive(cluster);
	await sql.run(
		`UPDATE messages SET due_at = ? WHERE state IN ('pending', 'deferred') AND due_at > ?`,
		[now, now + 5 * SECOND],
	);
	return (await count(sql, 'messages WHERE due_at IS NOT NULL')) === 0;
}

async function judge(
	{ observer, ahead, smtp, people }: Cluster,
	kinds: Kind[],
	form: Form,
): Promise<void> {
	// The ledger shows a dead worker's claim as uncertain only after this long.
	ahead.time = CLAIM_SILENCE + SECOND;
	const ledger = await listMessages(observer, 'all', 2 * kinds.length);
	say(`replies at the SMTP server: ${JSON.stringify(tally(smtp.messages.map(replyOf)))}`);
	say(
		`mails that reached a person: ${people.reached.size}, after ${people.failed.size} failed hand-offs`,
	);
	say(`messages by state: ${JSON.stringify(tally(ledger.map(({ state }) => state)))}`);
	say(`by attempts: ${JSON.stringify(tally(ledger.map(({ attempt }) => String(attempt))))}`);
	const sent = ledger.filter(({ state }) => state === 'sent');
	const verdicts = tally(sent.map(({ verdict }) => verdict ?? 'unverified'));
	say(`sent, by readback: ${JSON.stringify(verdicts)}`);

	const stories = kinds.map((kind, index): Story => {
		// A person's answer is lost with a worker that dies before Review Reply, and they are asked again.
		const personsReply = people.answered.has(index + 1) ? 'accepted' : undefined;
		return { kind, handedOn: people.reached.has(index + 1), personsReply };
	});
	const found = checkPromises(stories, {
		submitted: smtp.messages,
		ledger,
		waiting: await listMessages(observer, 'forPerson', kinds.length),
		alarms: (await concernsOf(observer.store, observer.mailbox, 0)).map(({ cause }) => cause),
	});
	const claims: [string, string[]][] = [
		['no message was answered twice', found.answeredTwice],
		['every message was answered, or is visibly waiting or uncertain', found.lost],
		['whoever was promised a person reached one', found.promiseBroken],
		["every person's reply was sent, or raised an alarm", found.silent],
		['the ledger agrees with the SMTP server', found.misreported],
	];
	for (const [claim, findings] of claims) check(claim, !findings.length, findings);
	const replies = tally(smtp.messages.map(replyOf));
	check(
		'partial answers, acknowledgements and replies by a person all went',
		[replies.partial, replies.acknowledgement, replies.person].every(
			(sent) => sent > form.messages / 20,
		),
	);

	// Holding everything would keep the promises above. A fault may cost each worker one reply,
	// and the recreated folder may hold up the last wave.
	const unsent = ledger.filter(
		(entry) => kinds[numberOf(entry) - 1] === 'answerable' && entry.state !== 'sent',
	);
	const unexplained = unsent.filter(({ migrated }) => !migrated);
	check(
		`of the answerable messages, ${unsent.length - unexplained.length} were held as migrated and ${unexplained.length} are uncertain`,
		unsent.length - unexplained.length <= form.messages / form.faults.length &&
			unexplained.length <= 2 * form.faults.length &&
			unexplained.every(({ state }) => state === 'uncertain'),
	);
	check('no readback found a difference', verdicts.match > 0 && !verdicts.differs);
	const { ok, summary } = await verifyStore(observer.store);
	check(`the audit chain is whole: ${summary}`, ok);
}

async function run(cluster: Cluster, form: Form): Promise<void> {
	say('n8n runs with a main process and two workers');
	const kinds = Array.from({ length: form.messages }, (_, index) => kindOf(index + 1));
	const letters = kinds.map((kind, index) => letter(index + 1, kind, new Date()));
	const size = form.messages / form.faults.length;
	for (const [index, fault] of form.faults.entries()) {
		const soFar = letters.slice(0, (index + 1) * size);
		await endure(cluster, fault, soFar, soFar.slice(-size));
		// A backlog would only pile up for the recreated folder, where it is held as migrated.
		await until(() => hasTakenIn(cluster, soFar.length), PATIENCE);
	}
	const drained = await until(() => isDrained(cluster), PATIENCE).catch(() => false);
	check('all work came to an end', drained);
	await judge(cluster, kinds, form);
}

async function main(): Promise<void> {
	const { values } = parseArgs({ options: { short: { type: 'boolean' } } });
	await withCluster(async (cluster) => {
		try {
			await run(cluster, values.short ? SHORT : FULL);
		} catch (error) {
			for (const process of [cluster.main, ...cluster.workers]) {
				console.log(`The log in ${process.home} ends:\n${process.log().slice(-2000)}`);
			}
			throw error;
		}
	});
}

void main()
	.catch((error: Error) => check('the run was completed', false, [String(error.stack)]))
	.then(() => {
		const failed = results.filter((ok) => !ok).length;
		console.log(`${results.length - failed} passed, ${failed} failed`);
		process.exit(failed ? 1 : 0);
	});
