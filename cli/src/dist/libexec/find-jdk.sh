# shellcheck shell=sh
# Sets mpit_jdk to the home of a JDK of version 25 or later, or exits with one line.
# It reads release files, since asking java for its version would take longer than most commands do.

try_jdk() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r jdk_key _ jdk_version _; do
    if [ "$jdk_key" = JAVA_VERSION ]; then
      [ "${jdk_version%%[!0-9]*}" -ge 25 ] 2>/dev/null && mpit_jdk=$1 && return 0
      return 1
    fi
  done <"$1/release"
  return 1
}

try_path() {
  jdk_java=$(command -v java) && jdk_java=$(readlink -f "$jdk_java") && try_jdk "${jdk_java%/bin/java}"
}

try_usual_places() {
  for jdk_home in /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/jdk* "${HOME-}"/.sdkman/candidates/java/* \
    "${HOME-}"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    try_jdk "$jdk_home" && return 0
  done
  return 1
}

# shellcheck disable=SC2034 # It is for the script that reads this one.
mpit_jdk=
if [ -n "${MPIT_JAVA_HOME-}" ]; then
  if ! try_jdk "$MPIT_JAVA_HOME"; then
    printf 'mpit: MPIT_JAVA_HOME is %s, which is not a JDK of version 25 or later\n' "$MPIT_JAVA_HOME" >&2
    exit 1
  fi
elif ! { { [ -n "${JAVA_HOME-}" ] && try_jdk "$JAVA_HOME"; } || try_path || try_usual_places; }; then
  echo 'mpit: found no JDK of version 25 or later; install one, or set JAVA_HOME to it' >&2
  exit 1
fi
