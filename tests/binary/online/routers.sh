# Makes a small internet, in namespaces that nothing can leave. Run it under `unshare`.
#
# `relay` starts iroh-relay there. `home NAME NUMBER [FLAG]` adds a machine behind a router of its own, whose
# NAT takes that flag, and `at NAME ARGUMENTS` plays on it.
set -eu
mount -t tmpfs none /run
ip link set lo up
ip link add internet type bridge
ip address add 198.51.100.1/24 dev internet
ip link set internet up

RELAY=https://198.51.100.1
export DEFLECTION_RELAY_AUTHORITY="$PWD/authority.pem"

wait_for() {
  for _ in $(seq 1200); do
    grep -qs -- "$2" "$1" && return
    sleep 0.05
  done
  echo "$2 never came in $1" >&2
  return 1
}

relay() {
  key="-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
  openssl req -x509 $key -subj /CN=authority -keyout authority.key -out authority.pem 2>/dev/null
  openssl req -x509 $key -subj /CN=relay -CA authority.pem -CAkey authority.key -keyout relay.key -out relay.pem \
    -addext subjectAltName=IP:198.51.100.1 -addext basicConstraints=CA:FALSE 2>/dev/null
  cat >relay.toml <<END
http_bind_addr = "198.51.100.1:80"
enable_quic_addr_discovery = true
enable_metrics = false
tls = { cert_mode = "Manual", manual_cert_path = "relay.pem", manual_key_path = "relay.key" }
END
  "$IROH_RELAY" --config-path relay.toml >relay.log 2>&1 &
  until ss -ltn | grep -q :443; do kill -0 $! && sleep 0.05; done
}

home() {
  router="ip netns exec $1-router"
  ip netns add "$1"
  ip netns add "$1-router"
  ip link add "$1" type veth peer name outside netns "$1-router"
  ip link set "$1" master internet up
  $router ip link add inside type veth peer name wire netns "$1"
  $router ip address add "198.51.100.$2/24" dev outside
  $router ip address add "192.168.$2.1/24" dev inside
  $router ip link set inside up
  $router ip link set outside up
  $router ip route add default via 198.51.100.1
  $router sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
  $router nft "table ip router {
    chain out { type nat hook postrouting priority 100; oifname outside masquerade ${3:-}; }
    chain in { type filter hook input priority 0; iifname outside drop; }
  }"
  ip -n "$1" link set lo up
  ip -n "$1" link set wire up
  move "$1" "$2" 2
}

# `move NAME NUMBER LAST` gives a machine another address at its home.
move() {
  ip -n "$1" address flush dev wire
  ip -n "$1" address add "192.168.$2.$3/24" dev wire
  ip -n "$1" route replace default via "192.168.$2.1"
}

at() {
  name=$1
  shift
  ip netns exec "$name" "$D" "$@" --headless --config-dir "$name" >"$name.out" 2>"$name.err"
}

# `impair NAME` delays each packet between that home and the internet by 45 to 105 ms, and loses a tenth.
impair() {
  ip link add "$1-near" type bridge
  for side in in out; do ip tuntap add "$1-$side" mode tap; done
  for link in "$1" "$1-in"; do ip link set "$link" master "$1-near" up; done
  ip link set "$1-out" master internet up
  ip link set "$1-near" up
  dpipe vde_plug "tap://$1-in" = wirefilter --delay 75+30 --loss 10 --nofifo = vde_plug "tap://$1-out" >>wire.log 2>&1 &
}
