import type { Folder } from './folder';
import type { Command, Handler, Session } from './session';
import { decodePath, quotePath, Refusal, text, words } from './syntax';
import { View } from './view';

const SYSTEM_FLAGS = '\\Answered \\Flagged \\Deleted \\Seen \\Draft';

const STATUS_ITEMS: Record<string, (folder: Folder) => number> = {
	MESSAGES: (folder) => folder.messages.length,
	RECENT: () => 0,
	UIDNEXT: (folder) => folder.uidNext,
	UIDVALIDITY: (folder) => folder.uidValidity,
	UNSEEN: (folder) => folder.messages.filter(({ flags }) => !flags.includes('\\Seen')).length,
};

function list(session: Session, { name, args }: Command): void {
	const [reference, pattern] = args.filter((token) => typeof token === 'string').map(decodePath);
	if (pattern === '') return session.untagged(`${name} (\\Noselect) "/" ""`);
	const source = (reference + pattern)
		.replace(/[^\w*%]/g, '\\$&')
		.replaceAll('*', '.*')
		.replaceAll('%', '[^/]*');
	const folders = [...session.loggedIn().byPath.values()];
	for (const { path, specialUse } of folders) {
		if (!new RegExp(`^${source}$`).test(path)) continue;
		const isParent = folders.some((other) => other.path.startsWith(`${path}/`));
		const flags = [isParent ? '\\HasChildren' : '\\HasNoChildren'];
		if (specialUse && session.offers('SPECIAL-USE')) flags.push(specialUse);
		session.untagged(`${name} (${flags.join(' ')}) "/" ${quotePath(path)}`);
	}
}

function select(session: Session, { name, args }: Command): string {
	session.select(undefined);
	const folder = session.loggedIn().folder(decodePath(args[0]));
	const { window, noUidNext } = session.server.options;
	const readOnly = name === 'EXAMINE';
	session.select(new View(folder, readOnly, window, session.frozenAt));
	session.untagged(`FLAGS (${SYSTEM_FLAGS})`);
	session.untagged(`OK [PERMANENTFLAGS (${readOnly ? '' : `${SYSTEM_FLAGS} \\*`})] Flags`);
	session.untagged(`${session.selected().messages.length} EXISTS`);
	session.untagged('0 RECENT');
	session.untagged(`OK [UIDVALIDITY ${folder.uidValidity}] UIDs valid`);
	if (!noUidNext) session.untagged(`OK [UIDNEXT ${folder.uidNext}] Predicted next UID`);
	return `[${readOnly ? 'READ-ONLY' : 'READ-WRITE'}] Selected`;
}

/** Commands that need a login, but no selected folder. */
export const folderCommands: Record<string, Handler> = {
	LIST: list,
	LSUB: list,
	SELECT: select,
	EXAMINE: select,
	CREATE: (session, { args }) => session.loggedIn().createFolder(decodePath(args[0])),
	SUBSCRIBE: (session, { args }) => void session.loggedIn().folder(decodePath(args[0])),

	DELETE(session, { args }) {
		const folder = session.loggedIn().folder(decodePath(args[0]));
		if (folder.path === 'INBOX') throw new Refusal('INBOX cannot be deleted');
		if (session.view?.folder === folder) session.select(undefined);
		return session.loggedIn().deleteFolder(folder.path);
	},

	NAMESPACE(session) {
		session.require('NAMESPACE');
		session.untagged('NAMESPACE (("" "/")) NIL NIL');
	},

	STATUS(session, { args }) {
		const folder = session.loggedIn().folder(decodePath(args[0]));
		const items = words(args[1]).flatMap((item) => {
			if (session.server.options.noUidNext && item.toUpperCase() === 'UIDNEXT') return [];
			const read = STATUS_ITEMS[item.toUpperCase()];
			if (!read) throw new Refusal(`Unknown STATUS item ${item}`, 'BAD');
			return `${item.toUpperCase()} ${read(folder)}`;
		});
		session.untagged(`STATUS ${quotePath(folder.path)} (${items.join(' ')})`);
	},

	APPEND(session, { args: [path, ...rest] }) {
		const folder = session.loggedIn().folder(decodePath(path), 'TRYCREATE');
		const raw = Buffer.from(text(rest.pop()), 'latin1');
		const flags = Array.isArray(rest[0]) ? words(rest.shift()) : [];
		const date = rest.length ? new Date(text(rest[0])) : undefined;
		const [uid] = folder.add([raw], { flags, date });
		return session.offers('UIDPLUS') ? `[APPENDUID ${folder.uidValidity} ${uid}] Done` : 'Done';
	},

	async IDLE(session) {
		session.require('IDLE');
		const done = session.ask('idling');
		session.idling = true;
		session.push();
		const line = await done;
		session.idling = false;
		if (line.toUpperCase() !== 'DONE') throw new Refusal('Expected DONE', 'BAD');
	},
};
