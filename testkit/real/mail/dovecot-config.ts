import { HOST } from '../../loopback';
import { PASSWORD, type Security } from '../../mail-server';

export interface Instance {
	/** Holds the mail, the certificate and oauth2.conf. */
	folder: string;
	/** Holds this instance's sockets and log. */
	runFolder: string;
	port: number;
	security: Security;
	oauth2: boolean;
	/** Where Postfix checks logins. */
	saslPort?: number;
	extra?: string;
}

/** In the syntax of Dovecot 2.3. */
export function dovecotConfig(instance: Instance): string {
	const { folder, runFolder, port, security, oauth2, saslPort, extra = '' } = instance;
	const tls = `ssl = yes\nssl_cert = <${folder}/cert.pem\nssl_key = <${folder}/key.pem`;
	const tokens = `passdb {\n driver = oauth2\n mechanisms = xoauth2\n args = ${folder}/oauth2.conf\n}`;
	const sasl = `service auth {\n inet_listener sasl {\n address = ${HOST}\n port = ${saslPort}\n }\n}`;
	return `
protocols = imap
listen = ${HOST}
base_dir = ${runFolder}/sockets
state_dir = ${runFolder}/state
log_path = ${runFolder}/dovecot.log
${security === 'none' ? 'ssl = no' : tls}

auth_mechanisms = plain login ${oauth2 ? 'xoauth2' : ''}
auth_failure_delay = 0
${oauth2 ? tokens : ''}
passdb {
	driver = static
	mechanisms = plain login
	args = password=${PASSWORD} nodelay=y
}
userdb {
	driver = static
	args = uid=nobody gid=nogroup home=${folder}/mail/%Lu
}
${saslPort ? sasl : ''}

mail_location = maildir:~/:LAYOUT=fs:INBOX=~/INBOX:UTF-8
mail_fsync = never
mail_max_userip_connections = 200
# Its cache would miss a folder that a test swaps on disk.
mailbox_list_index = no
namespace inbox {
	inbox = yes
	separator = /
	mailbox Sent {
		special_use = \\Sent
	}
	mailbox Drafts {
		special_use = \\Drafts
	}
}

service imap-login {
	chroot =
	service_count = 0
	inet_listener imap {
		port = ${security === 'tls' ? 0 : port}
	}
	inet_listener imaps {
		port = ${security === 'tls' ? port : 0}
	}
}
service anvil {
	chroot =
	# No growing delay after a wrong password: all tests come from one address.
	unix_listener anvil-auth-penalty {
		mode = 0
	}
}
${extra}
`;
}

export function oauth2Config(origin: string): string {
	return `
introspection_mode = post
introspection_url = ${origin}/introspect
username_attribute = email
active_attribute = active
active_value = true
`;
}
