version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, unconvert, unparam, usestdlibvars]
  exclusions:
    paths: [web/node_modules]
  settings:
    # Imports run one way: see docs/architecture.md. The longest match wins, and "$" ends a path.
    depguard:
      rules:
        base:
          files: ["${base-path}/surfaces/base/**", "!$test"]
          list-mode: lax
          allow: [zigzag/surfaces/base]
          deny: [{pkg: zigzag, desc: everything else stands on surfaces/base}]
        surfaces:
          files: ["${base-path}/surfaces/**", "!$test"]
          list-mode: lax
          allow: [zigzag/surfaces]
          deny: [{pkg: zigzag, desc: surfaces know neither methods nor the server}]
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          allow: [zigzag/engine, zigzag/surfaces]
          deny: [{pkg: zigzag, desc: the engine does not know the server}]
        runner:
          files: ["${base-path}/engine/*.go", "${base-path}/engine/draw/**", "${base-path}/engine/verdict/**", "!$test"]
          deny:
            - {pkg: zigzag/engine/methods, desc: the runner knows no method}
        methods:
          files: ["${base-path}/engine/*.go", "${base-path}/engine/{draw,verdict,methods}/**", "!$test"]
          deny:
            - {pkg: zigzag/engine/experiment, desc: a run knows no link}
            - {pkg: zigzag/engine/maps, desc: a run knows no map}
        scheduler:
          files: ["${base-path}/server/scheduler/**", "!$test"]
          list-mode: lax
          allow: [zigzag/server/scheduler]
          deny: [{pkg: zigzag, desc: the scheduler does not know what it schedules}]
        below-handlers:
          files: ["${base-path}/server/{lang,protocol,render}/**", "!$test"]
          deny:
            - {pkg: zigzag/server/handlers, desc: the handlers use this package}
            - {pkg: zigzag/server/class, desc: classes use this package}
        render:
          files: ["${base-path}/server/render/**", "!$test"]
          deny: [{pkg: os, desc: pictures are also drawn in a browser}]
        no-figures:
          files: ["${base-path}/server/{handlers,protocol}/**", "!$test"]
          deny:
            - {pkg: zigzag/server/render/figure, desc: "figures carry megabytes of fonts, and a site loads them on demand"}
            - {pkg: zigzag/server/render/canvas, desc: "figures carry megabytes of fonts, and a site loads them on demand"}
        no-transport:
          files: ["${base-path}/{surfaces,engine}/**", "${base-path}/server/{class,handlers,lang,protocol,question,render,scheduler}/**", "!$test"]
          deny:
            - {pkg: net/http, desc: this package knows no transport}
            - {pkg: github.com/gorilla/websocket, desc: this package knows no transport}
            - {pkg: zigzag/server/socket, desc: this package knows no transport}
            - {pkg: zigzag/server/wasm, desc: this package knows no transport}
            - {pkg: zigzag/server/cli, desc: the command line uses this package}
            - {pkg: zigzag/server$, desc: the server uses this package}
formatters:
  enable: [gofmt]
