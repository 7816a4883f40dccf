import { fetchResponse } from './fetch';
import type { Message } from './folder';
import { searchTest } from './search';
import type { Command, Handler, Session } from './session';
import { decodePath, Refusal, text, type Token, words } from './syntax';
import type { Numbered, View } from './view';

const isDeleted = (message: Message): boolean => message.flags.includes('\\Deleted');

function picked(session: Session, { args, byUid }: Command): Numbered[] {
	const { messageLimit = Infinity } = session.server.options;
	return session.selected().pick(text(args[0]), byUid).slice(-messageLimit);
}

/** The messages that a search looks at: those that its UID and sequence keys leave. */
function searched(view: View, args: Token[]): Message[] {
	const keys = args.map((arg) => (Array.isArray(arg) ? '' : text(arg).toUpperCase()));
	const sets = keys.flatMap((key, index) => {
		const byUid = keys[index - 1] === 'UID';
		if (!/^[\d*,:]+$/.test(key) || !(byUid || key.includes(':'))) return [];
		return [new Set(view.pick(key, byUid).map(({ message }) => message))];
	});
	return view.messages.filter((message) => sets.every((set) => set.has(message)));
}

function writable(session: Session): View {
	const view = session.selected();
	if (view.readOnly) throw new Refusal('[READ-ONLY] The mailbox was opened with EXAMINE');
	return view;
}

function copy(session: Session, command: Command): string {
	const target = session.loggedIn().folder(decodePath(command.args[1]), 'TRYCREATE');
	const messages = picked(session, command).map(({ message }) => message);
	const uids = messages.flatMap((message) => target.add([message.raw], message));
	if (!session.offers('UIDPLUS') || uids.length === 0) return 'Done';
	return `[COPYUID ${target.uidValidity} ${messages.map(({ uid }) => uid).join()} ${uids.join()}] Done`;
}

/** Commands on the selected folder. */
export const messageCommands: Record<string, Handler> = {
	CHECK: (session) => void session.selected(),
	COPY: copy,

	CLOSE(session) {
		const { folder, readOnly } = session.selected();
		session.select(undefined);
		if (!readOnly) folder.remove(folder.messages.filter(isDeleted));
	},

	async FETCH(session, command) {
		const items = [...(command.byUid ? ['UID'] : []), ...words(command.args[1])];
		const { readOnly } = session.selected();
		for (const entry of picked(session, command)) {
			session.write(fetchResponse(entry, items, readOnly));
			await session.drained();
		}
	},

	SEARCH(session, { args, byUid }) {
		const view = session.selected();
		const { messageLimit, noHeaderSearch } = session.server.options;
		if (noHeaderSearch && args.includes('HEADER')) return session.untagged('SEARCH');
		const test = searchTest(args, view);
		const candidates = messageLimit ? searched(view, args) : [];
		const lowest =
			messageLimit && candidates.length > messageLimit ? candidates.at(-messageLimit)!.uid : 0;
		const hits = view.messages.flatMap((message, index) => {
			if (message.expunged || message.uid < lowest || !test(message)) return [];
			return [byUid ? message.uid : index + 1];
		});
		session.untagged(['SEARCH', ...hits].join(' '));
		return lowest ? `[MESSAGELIMIT ${messageLimit} ${lowest}] Partial results` : undefined;
	},

	STORE(session, command) {
		writable(session);
		const action = text(command.args[1]).toUpperCase();
		const flags = command.args.slice(2).flatMap(words);
		for (const entry of picked(session, command)) {
			const others = entry.message.flags.filter((flag) => !flags.includes(flag));
			if (action.startsWith('-')) entry.message.flags = others;
			else entry.message.flags = action.startsWith('+') ? [...others, ...flags] : [...flags];
			if (!action.endsWith('.SILENT')) session.write(fetchResponse(entry, ['UID', 'FLAGS'], true));
		}
	},

	MOVE(session, command) {
		session.require('MOVE');
		const { folder } = writable(session);
		const messages = picked(session, command).map(({ message }) => message);
		session.untagged(`OK ${copy(session, command)}`);
		folder.remove(messages);
	},

	EXPUNGE(session, command) {
		const { folder } = writable(session);
		if (command.byUid) session.require('UIDPLUS');
		const candidates = command.byUid
			? picked(session, command).map(({ message }) => message)
			: folder.messages;
		folder.remove(candidates.filter(isDeleted));
	},
};
