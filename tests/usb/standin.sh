#!/bin/sh
# Stands in for the Android command that it is named after, with recorded output.
recorded=$PROJECT/recorded
case "${0##*/} $*" in
  'getprop ro.build.version.sdk') echo 35 ;;
  'screencap -p') cat "$recorded/screen.png" ;;
  'uiautomator dump '*) cp "$recorded/screen.xml" "$2" && echo "UI hierchary dumped to: $2" ;;
  'dumpsys window '*) cat "$recorded/window-$2" ;;
  'dumpsys input_method' | 'dumpsys package '*) cat "$recorded/$1" ;;
  'wm size') echo 'Physical size: 1080x2400' ;;
  'wm density') echo 'Physical density: 420' ;;
  'cmd package '*) echo '    com.example.composefixture/.DefaultActivity' ;;
  'input '*) echo "$*" >>/tmp/input.log ;;
  'screenrecord '*)
    [ -e /tmp/has-video ] || exit 127
    echo $$ >/tmp/screenrecord.pid
    cat "$recorded/video.h264"
    exec sleep 170
    ;;
  'am '*) printf '%s\n' "$@" >>/tmp/am.log ;;
  'getevent -lp') cat "$recorded/touchscreen" ;;
  'getevent -lt '*)
    [ -t 1 ] || exit 1
    echo $$ >/tmp/getevent.pid
    cat "$recorded/swipe"
    exec sleep 170
    ;;
  'run-as '*) [ -e /tmp/has-sidekick ] && cat "$recorded/sidekick.json" ;;
  # Not an Android command: socat runs it for each connection to the sidekick's socket.
  'sidekick ')
    request=$(head -c "$(($(head -c 4 | od -An -tu4 --endian=big)))")
    echo "$request" >>/tmp/sidekick.log
    method=${request#*'"method":"'}
    cat "$recorded/${method%%'"'*}.reply"
    ;;
esac
