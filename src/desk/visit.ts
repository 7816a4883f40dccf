import type { PersonsRun } from '../flows/desk/decide';
import type { Model } from '../model/model';
import type { Html } from '../report/html';
import { seal, unseal } from '../store/cipher';

/** One request of someone who has logged in. */
export interface Visit {
	run: PersonsRun;
	/** All who can log in. */
	names: string[];
	token: string;
	query: URLSearchParams;
	/** What was sent. A view that is shown after it puts it back into its fields. */
	form: URLSearchParams;
	timeZone: string;
	/** Missing where the node has no Chat Model. */
	model?: () => Promise<Model>;
}

export interface View {
	tab: 'waiting' | 'facts' | 'activity';
	title: string;
	body: Html;
	/** Where the browser goes by itself in a moment. */
	refresh?: string;
}

export const asked = ({ query }: Visit, name: string): string => query.get(name) ?? '';

export const typed = ({ form }: Visit, name: string): string => form.get(name) ?? '';

export function numberIn(values: URLSearchParams, name: string): number {
	return Number(/^\d{1,15}$/.exec(values.get(name) ?? '') ?? 0);
}

const searchKey = ({ run }: Visit): Buffer => Buffer.from(run.store.keys.keyFor('deskSearch'));

/** Proxies log links, and a search holds a customer's name or address. */
export const sealSearch = (visit: Visit, words: string): string =>
	seal(searchKey(visit), { words });

export function searchOf(visit: Visit): string {
	try {
		return unseal<{ words: string }>(searchKey(visit), asked(visit, 'find')).words;
	} catch {
		return '';
	}
}
