// Loaded into n8n ahead of its own code. Each SIGUSR2 writes down the figures since the last one.
const fs = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');

const delays = monitorEventLoopDelay({ resolution: 5 });
delays.enable();

let peak = 0;
setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 20).unref();

process.on('SIGUSR2', () => {
	const figures = { stallMs: delays.max / 1e6, peak, now: process.memoryUsage.rss() };
	fs.writeFileSync(process.env.BENCH_PROBE_FILE, JSON.stringify(figures));
	delays.reset();
	peak = 0;
});
