// The Desk's requests and responses, with nothing of n8n in them.
import { hash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Html } from '../report/html';
import { STYLE } from './views/style';

export interface DeskRequest {
	query: URLSearchParams;
	/** Null for a GET. */
	form: URLSearchParams | null;
	file?: { name: string; size: number; read(): Promise<Buffer> };
	headers: IncomingHttpHeaders;
	/** The client's IP address. */
	client: string;
}

export interface DeskResponse {
	status: number;
	headers: Record<string, string>;
	body: string | Buffer;
}

/** The page has the origin of n8n's editor, so a script in it would act as whoever is logged in there. */
const POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;

const HEADERS = {
	'content-security-policy': POLICY,
	'x-frame-options': 'DENY',
	'x-content-type-options': 'nosniff',
	'cache-control': 'no-store',
	'referrer-policy': 'same-origin',
	'cross-origin-resource-policy': 'same-origin',
	'x-robots-tag': 'noindex',
};

/** Every link is only a query, so that the page works under any path. */
export function link(query: Record<string, string | number | false | null | undefined>): string {
	const given = Object.entries(query).filter(([, value]) => value);
	return `?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]))}`;
}

export function page({ markup }: Html, status: number = 200): DeskResponse {
	return {
		status,
		headers: { ...HEADERS, 'content-type': 'text/html; charset=utf-8' },
		body: markup,
	};
}

export function redirect(location: string): DeskResponse {
	return { status: 303, headers: { ...HEADERS, location }, body: '' };
}

/** Never under its own type, which a browser might show or run. */
export function download(name: string, body: string | Buffer): DeskResponse {
	const visible = name.toWellFormed().replace(/\p{C}/gu, '');
	const encoded = encodeURIComponent(visible).replace(
		/['()*]/g,
		(it) => `%${it.charCodeAt(0).toString(16)}`,
	);
	const headers = {
		...HEADERS,
		'content-security-policy': `${POLICY}; sandbox allow-downloads`,
		'content-type': 'application/octet-stream',
		'content-disposition': `attachment; filename="${visible.replace(/[^\w. -]/g, '_')}"; filename*=UTF-8''${encoded}`,
	};
	return { status: 200, headers, body };
}

export function withCookie(response: DeskResponse, cookie: string): DeskResponse {
	return { ...response, headers: { ...response.headers, 'set-cookie': cookie } };
}
