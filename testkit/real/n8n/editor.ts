import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { HOST } from '../../loopback';
import { program } from '../programs';
import type { N8nClient } from './client';

const PATIENCE_MS = 90_000;
const LIST_WAIT_MS = 5000;
const LIST_TRIES = 12;
const LABEL_WAIT_MS = 15_000;

const FLAGS = [
	'--disable-gpu',
	'--disable-quic',
	'--no-first-run',
	'--disable-background-networking',
	'--disable-component-update',
	'--disable-sync',
	// This also covers the browser's own requests, which a page's routes never see.
	`--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`,
];

/** n8n's editor in headless Chromium, logged in, and unable to reach anything but loopback. */
export class Editor {
	private constructor(
		private readonly browser: Browser,
		readonly page: Page,
	) {}

	static async open({ url, address }: N8nClient): Promise<Editor> {
		const executablePath = await program('chromium');
		const browser = await chromium.launch({ executablePath, args: FLAGS });
		const context = await browser.newContext({
			baseURL: url,
			reducedMotion: 'reduce',
			viewport: { width: 1500, height: 900 },
		});
		context.setDefaultTimeout(PATIENCE_MS);
		await context.route(
			({ hostname }) => hostname !== HOST,
			(route) => route.abort(),
		);
		const [name, value] = address.cookie.split('=');
		await context.addCookies([{ name, value, url }]);
		return new Editor(browser, await context.newPage());
	}

	/** By n8n's own test id. */
	part(id: string, within: Page | Locator = this.page): Locator {
		return within.locator(`[data-test-id="${id}"]`);
	}

	node(name: string): Locator {
		return this.page.locator(`[data-test-id="canvas-node"][data-node-name="${name}"]`);
	}

	fill(parameter: string, value: string): Promise<void> {
		return this.part(`parameter-input-${parameter}`).locator('input').fill(value);
	}

	/** A list that is still loading ignores a click, so it is clicked until it offers the option. */
	async choose(parameter: string, option: string, startOver?: () => Promise<void>): Promise<void> {
		const entry = this.page.getByRole('option', { name: option }).first();
		for (let tries = 1; ; tries++) {
			try {
				if (!(await entry.isVisible())) await this.part(`parameter-input-${parameter}`).click();
				return await entry.click({ timeout: LIST_WAIT_MS });
			} catch (error) {
				if (tries === LIST_TRIES) throw error;
				if (tries % 2 === 0) await startOver?.();
			}
		}
	}

	/** In an open node. n8n keeps a failed load of the list until the node is opened again. */
	pickFolder(node: string, folder: string): Promise<void> {
		return this.choose('folder', folder, () => this.reopen(node));
	}

	async openNode(name: string): Promise<void> {
		await this.node(name).dblclick();
		await this.part('node-parameters').waitFor();
	}

	async closeNode(): Promise<void> {
		const close = this.part('ndv-close-button');
		await close.click();
		await close.waitFor({ state: 'hidden' });
	}

	async reopen(node: string): Promise<void> {
		await this.closeNode();
		await this.openNode(node);
	}

	/** Those that are no visible line of the open node's panel. n8n draws some fields late. */
	async missingLabels(labels: string[]): Promise<string[]> {
		const deadline = Date.now() + LABEL_WAIT_MS;
		for (;;) {
			const text = await this.part('node-parameters').innerText();
			const lines = text.split('\n').map((line) => line.trim());
			const missing = labels.filter((label) => !lines.includes(label));
			if (!missing.length || Date.now() > deadline) return missing;
			await this.page.waitForTimeout(100);
		}
	}

	close(): Promise<void> {
		return this.browser.close();
	}
}
