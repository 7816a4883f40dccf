import { HOST } from '../../loopback';

export function mainConfig(folder: string, gatewayPort: number, saslPort?: number): string {
	return `
compatibility_level = 3.6
queue_directory = ${folder}/queue
data_directory = ${folder}/data
maillog_file = ${folder}/postfix.log
maillog_file_prefixes = ${folder}
myhostname = mail.example.org
inet_interfaces = ${HOST}
inet_protocols = ipv4

# No domain is local and no name is looked up: all mail goes to the gateway, and nowhere else.
mydestination =
alias_maps =
local_recipient_maps =
relayhost = [${HOST}]:${gatewayPort}
smtp_dns_support_level = disabled
smtpd_peername_lookup = no
smtp_connection_cache_on_demand = no

smtpd_sasl_auth_enable = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = inet:${HOST}:${saslPort}
smtpd_relay_restrictions = permit_sasl_authenticated, reject

in_flow_delay = 0
queue_run_delay = 1s
minimal_backoff_time = 1s
maximal_backoff_time = 2s
`;
}

/** The columns: service, type, private, unprivileged, chroot, wake-up, process limit, command. */
export function masterConfig(port: number): string {
	return `
${HOST}:${port} inet n - n - - smtpd
cleanup  unix       n - n -   0 cleanup
qmgr     unix       n - n 1   1 qmgr
rewrite  unix       - - n -   - trivial-rewrite
bounce   unix       - - n -   0 bounce
defer    unix       - - n -   0 bounce
trace    unix       - - n -   0 bounce
flush    unix       n - n -   0 flush
proxymap unix       - - n -   - proxymap
smtp     unix       - - n -   - smtp
error    unix       - - n -   - error
retry    unix       - - n -   - error
anvil    unix       - - n -   1 anvil
postlog  unix-dgram n - n -   1 postlogd
`;
}
