import { findAddresses, maskAddress } from '../../audit/masking/mask-address';
import { DAY } from '../../duration';
import { assertAllowed } from '../../account/grants';
import { fetchHeaders } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { handleOf } from '../../imap/handle';
import { type Criteria, searchUids } from '../../imap/search';
import { withImap } from '../../imap/shared-session';
import type { Mail } from '../../mail/message';
import { readMail } from '../../mail/read-mail';
import { Problem } from '../../problem';
import { correspondentsFor, labelFor } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';

const MAX_PAGE_SIZE = 100;
const MAX_TERM_LENGTH = 200;
const TERMS = ['from', 'to', 'subject', 'text'] as const;

export type Filters = Partial<Record<(typeof TERMS)[number], string>> & {
	since?: number;
	before?: number;
};

export interface Query {
	folder: string;
	/** None lists the folder. */
	filters?: Filters;
	page: number;
	pageSize: number;
}

export interface Summary extends Pick<Mail, 'from' | 'to' | 'subject'> {
	handle: string;
	receivedAt: string;
	size: number;
	seen: boolean;
	answered: boolean;
}

export interface Page {
	total: number;
	page: number;
	nextPage: number | null;
	messages: Summary[];
}

/** The newest first. */
export async function findMessages(run: MailboxRun, query: Query): Promise<Page> {
	const { store, actor, account } = run;
	const { folder, filters, page } = query;
	const operation = filters ? 'mailbox.search' : 'mailbox.list';
	assertAllowed(account.permissions, operation, { folder });
	const criteria = filters && criteriaOf(filters);
	const size = Math.min(query.pageSize, MAX_PAGE_SIZE);

	const { uidValidity, total, headers } = await withImap(account, async (session) => {
		const { uidValidity, messages } = await openFolder(session, folder);
		const uids = criteria && messages ? await searchUids(session, criteria) : null;
		const total = uids?.length ?? messages;
		const last = total - (page - 1) * size;
		const first = Math.max(1, last - size + 1);
		const range = uids ? { uids: uids.slice(first - 1, last) } : { first, last };
		const headers = last > 0 ? await fetchHeaders(session, range, ['from', 'to', 'subject']) : [];
		return { uidValidity, total, headers };
	});

	const messages: Summary[] = [];
	for (const { raw, uid, arrivedAt, size, flags } of headers.reverse()) {
		const { from, to, subject } = await readMail(raw);
		messages.push({
			handle: handleOf({ folder, uidValidity, uid }),
			from,
			to,
			subject,
			receivedAt: new Date(arrivedAt).toISOString(),
			size,
			seen: flags.has('\\Seen'),
			answered: flags.has('\\Answered'),
		});
	}
	await store.transaction(actor, async (tx) => {
		const about = await aboutFilters(tx, run, filters);
		tx.audit({
			event: 'operation',
			outcome: 'done',
			details: { operation, results: total },
			about,
		});
	});
	return { total, page, nextPage: page * size < total ? page + 1 : null, messages };
}

function criteriaOf(filters: Filters): Criteria {
	const criteria: Criteria = {};
	for (const name of TERMS) {
		const term = filters[name]?.replace(/[\p{Cc}\s]+/gu, ' ').trim();
		if (!term) continue;
		if (term.length > MAX_TERM_LENGTH) {
			throw new Problem(
				'termTooLong',
				`The search term for "${name}" can have at most ${MAX_TERM_LENGTH} characters. Shorten it.`,
			);
		}
		criteria[name] = term;
	}
	// IMAP compares whole days.
	const day = (time: number): Date => new Date(Math.floor(time / DAY) * DAY);
	if (filters.since !== undefined) criteria.since = day(filters.since);
	if (filters.before !== undefined) criteria.before = day(filters.before);
	return criteria;
}

/** The first address in the terms is kept, masked and erasable with its owner; of the rest, only their use. */
async function aboutFilters(
	tx: Transaction,
	{ mailbox }: MailboxRun,
	filters: Filters = {},
): Promise<About> {
	const used = TERMS.filter((name) => filters[name]);
	if (!used.length) return { mailbox };
	const addresses = used.map((name) => findAddresses(filters[name] as string)[0]);
	const address = addresses.find(Boolean) ?? '';
	const [correspondent] = await correspondentsFor(tx, mailbox, [{ from: { address } }]);
	const masked = used.map((name, index) => [
		name,
		addresses[index] === address ? maskAddress(address) : '***',
	]);
	const label = labelFor(correspondent, { from: { address } }, Object.fromEntries(masked));
	return { mailbox, correspondent: correspondent.id, label };
}
