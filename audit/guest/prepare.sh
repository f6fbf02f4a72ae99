#!/bin/bash
# Runs in a computer. Gives an application its first data and settings, with update checks off, and starts its server if it has one.
# Usage: prepare.sh pages|gitea|jupyterlab|office|gimp|vlc|thunderbird|editors|pictures
set -eu
here=$(dirname "$0")
cd /workspace

# serve PORT COMMAND... leaves a server running, and returns once it answers.
serve() {
	local port=$1
	shift
	setsid "$@" >"/tmp/server-$port.log" 2>&1 </dev/null &
	curl --silent --show-error --output /dev/null --retry 300 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$port/" 2>/dev/null
}

pages() {
	# Chromium does not trust plain HTTP from this name, as it does from localhost.
	echo "127.0.0.1 files.test" | sudo tee -a /etc/hosts >/dev/null
	serve 8000 python3 "$here/serve.py"
}

gitea() {
	local program=(/mnt/conda/gitea-*/bin/gitea --work-path "$HOME/gitea")
	mkdir -p ~/gitea/custom/conf
	cat >~/gitea/custom/conf/app.ini <<-END
		[server]
		HTTP_ADDR = 127.0.0.1
		ROOT_URL = http://localhost:3000/
		DISABLE_SSH = true
		OFFLINE_MODE = true
		[database]
		DB_TYPE = sqlite3
		SQLITE_JOURNAL_MODE = MEMORY
		[security]
		INSTALL_LOCK = true
		[cron.update_checker]
		ENABLED = false
	END
	"${program[@]}" migrate >/dev/null
	"${program[@]}" admin user create --username tester --password audit-password --email tester@example.test --must-change-password=false >/dev/null
	serve 3000 "${program[@]}" web
	post() { curl --silent --fail --output /dev/null --user tester:audit-password --json "$2" "http://127.0.0.1:3000/api/v1/$1"; }
	post user/repos '{"name": "shop", "auto_init": true, "readme": "Default"}'
	post repos/tester/shop/labels '{"name": "urgent", "color": "#ee0701"}'
	post repos/tester/shop/issues '{"title": "Totals are wrong", "body": "The basket adds tax twice."}'
}

jupyterlab() {
	local python=(/mnt/conda/jupyterlab-*/bin/python)
	"${python[@]}" -m ipykernel install --user >/dev/null 2>&1 # The package's own kernel has the host's path.
	mkdir -p ~/.jupyter/lab/user-settings/@jupyterlab/apputils-extension
	echo '{"fetchNews": "false", "checkForUpdates": false}' >~/.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings
	printf 'city,orders\nOslo,12\nRiga,30\n' >orders.csv
	serve 8888 "${python[@]}" -m jupyterlab --no-browser --ip=127.0.0.1 --IdentityProvider.token= --LabApp.extension_manager=readonly \
		--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate --LabApp.expose_app_in_browser=True
}

office() {
	mkdir -p ~/.config/libreoffice/4/user
	setting() { echo "<item oor:path=\"/org.openoffice.$1\"><prop oor:name=\"$2\" oor:op=\"fuse\"><value>$3</value></prop></item>"; }
	{
		echo '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
		setting Office.Common/Misc ShowTipOfTheDay false
		setting Office.Common/Misc FirstRun false
		setting Setup/Product ooSetupLastVersion 99.9
		setting Setup/Office ooSetupConnectionURL 'pipe,name=audit;urp;' # For office.py.
		echo '</oor:items>'
	} >~/.config/libreoffice/4/user/registrymodifications.xcu
	cp "$here"/documents/* .
	chmod u+w ./*.fod?
}

gimp() {
	mkdir -p ~/.config/GIMP/3.0
	printf '(check-updates no)\n(show-welcome-dialog no)\n(config-version "%s")\n' "$(command gimp --version | grep -o '[0-9.]*$')" >~/.config/GIMP/3.0/gimprc
	python3 -c 'print("P3 320 200 255", "40 120 200 " * 320 * 200)' >photo.ppm
}

vlc() {
	mkdir -p ~/.config/vlc
	printf '[qt]\nqt-privacy-ask=0\n[core]\nmetadata-network-access=0\n' >~/.config/vlc/vlcrc
}

# Start it with --profile ~/.thunderbird/audit.
thunderbird() {
	local profile=~/.thunderbird/audit
	mkdir -p "$profile/Mail/Local Folders/Projects.sbd"
	cp "$here/thunderbird.js" "$profile/user.js"
	cd "$profile/Mail/Local Folders"
	touch Drafts Trash Projects Projects.sbd/Garden Projects.sbd/Kitchen
	for subject in "Invoice for March" "Delivery on Friday" "Minutes of the meeting"; do
		printf 'From - Mon Mar  1 09:00:00 2027\nFrom: office@example.test\nTo: tester@example.test\nDate: Mon, 1 Mar 2027 09:00:00 +0000\n'
		printf 'Message-ID: <%s@example.test>\nSubject: %s\n\nThis is about: %s.\n\n' "${subject// /.}" "$subject" "$subject"
	done >Inbox
}

editors() {
	printf 'Shopping list\napples\nbread\ncheese\n' >notes.txt
	printf 'Item,Count\nBolts,12\nNuts,30\n' >stock.csv
}

pictures() {
	picture() { python3 -c "print('P3 320 200 255', '$2 ' * 320 * 200)" >"$1.ppm"; }
	picture blue "40 120 200"
	picture green "40 200 120"
	picture red "200 40 40"
}

"$1"
