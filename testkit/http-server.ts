import http from 'node:http';
import { text } from 'node:stream/consumers';
import { HOST, listen } from './loopback';

export interface HttpRequest {
	url: URL;
	body: string;
}

/** The base of the mock HTTP services. What `handle` throws becomes a 500. */
export abstract class LoopbackHttp {
	origin = '';
	private readonly server = http.createServer(async (request, response) => {
		try {
			const url = new URL(request.url ?? '/', this.origin);
			await this.handle({ url, body: await text(request) }, response);
		} catch (error) {
			sendJson(response, 500, { error: { message: String(error) } });
		}
	});

	protected abstract handle(request: HttpRequest, response: http.ServerResponse): unknown;

	async start(): Promise<this> {
		this.origin = `http://${HOST}:${await listen(this.server)}`;
		return this;
	}

	async close(): Promise<void> {
		const closed = new Promise((done) => this.server.close(done));
		this.server.closeAllConnections();
		await closed;
	}
}

export function sendJson(response: http.ServerResponse, status: number, body: object): void {
	response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
