openapi: 3.0.3
info:
  title: Chicane
  version: "1"
  description: >
    The HTTP API of chicane-server. Every GET also answers HEAD. A refusal has a 4xx or 5xx status
    and an Error for its body. Any route may answer 429 when an address is over a limit, and 503
    when the server is. Units are SI and end a field's name. Hashes are 16 hex digits, and ids 64.
    What belongs to a locked room is left out of lists, and otherwise gets 404, unless the request
    has a member's token or the admin token. A wrong password or an expired challenge gets 401, and a token of any
    other form counts as none. docs/privacy.md describes the token.
security: [{}, { MemberToken: [] }, { AdminToken: [] }]
servers:
  - url: ../..
    description: The server that gave this file, with its path prefix.
paths:
  /healthz:
    get:
      summary: Liveness
      responses:
        "200":
          description: The word `ok`.
          content:
            text/plain:
              schema: { type: string }
  /readyz:
    get:
      summary: Readiness
      description: The database works, the disk has room, and the server is not draining.
      responses:
        "200":
          description: The word `ok`.
          content:
            text/plain:
              schema: { type: string }
        "503": { $ref: "#/components/responses/Error" }
  /metrics:
    get:
      summary: Metrics for Prometheus
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: { type: string }
  /api/v1/openapi.yaml:
    get:
      summary: This description
      responses:
        "200":
          description: OpenAPI 3.
          content:
            application/yaml:
              schema: { type: string }
  /api/v1/results:
    get:
      summary: The sessions that have ended, newest first
      parameters:
        - { name: room, in: query, description: Only this room's., schema: { type: string } }
        - { name: session, in: query, schema: { type: string, enum: [practice, qualifying, race, time-trial] } }
        - { name: track, in: query, description: The track's name., schema: { type: string } }
        - { name: driver, in: query, description: A public key in hex., schema: { type: string } }
        - name: since
          in: query
          description: Only those that ended at this time or later. It is in UTC, and a date alone is its midnight.
          schema: { type: string, example: "2026-03-14T15:09:26Z" }
        - name: before
          in: query
          description: Only those that ended before this time.
          schema: { type: string, example: "2026-03-15" }
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The results that pass every filter.
          content:
            application/json:
              schema:
                type: object
                required: [total, results]
                properties:
                  total: { type: integer, description: On all pages. }
                  results: { type: array, items: { $ref: "#/components/schemas/ListedResult" } }
        "400": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/result-filters:
    get:
      summary: The rooms, tracks and drivers that the stored results have
      parameters:
        - name: driver
          in: query
          description: A public key in hex, or a part of any name that the driver has had. Case is ignored.
          schema: { type: string }
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The parameters apply only to the drivers. The one who drove last comes first.
          content:
            application/json:
              schema:
                type: object
                required: [rooms, tracks, total, drivers]
                properties:
                  rooms: { type: array, items: { type: string } }
                  tracks: { type: array, items: { type: string } }
                  total: { type: integer, description: Of the drivers on all pages. }
                  drivers:
                    type: array
                    items:
                      type: object
                      required: [key, name, sessions]
                      properties:
                        key: { type: string }
                        name: { type: string, description: In the driver's newest session. }
                        sessions: { type: integer }
        "400": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/results/{id}/context:
    get:
      summary: What belongs with a session's results
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: Its replay or ghosts, its weekend, and its round of a championship.
          content:
            application/json:
              schema:
                type: object
                required: [has_replay, ghosts, weekend, championship]
                properties:
                  has_replay: { type: boolean }
                  ghosts:
                    type: array
                    description: The best laps of a time trial that are still stored.
                    items:
                      type: object
                      required: [id, key, lap_s]
                      properties:
                        id: { type: string }
                        key: { type: string }
                        lap_s: { type: number }
                  weekend:
                    type: array
                    description: The oldest first. It includes this session.
                    items: { $ref: "#/components/schemas/ListedResult" }
                  championship: { $ref: "#/components/schemas/SessionRound" }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/results/{id}/ghosts/{ghost}:
    get:
      summary: A driver's best lap in a time trial
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: ghost, in: path, required: true, description: From the session's context., schema: { type: string } }
      responses:
        "200":
          description: A ghost file.
          content:
            application/octet-stream:
              schema: { type: string, format: binary }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/results/{id}:
    get:
      summary: One session's results, as the stewards have amended them
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The heading and the tables that docs/results.md gives.
          content:
            application/json:
              schema:
                type: object
                required: [version, id, classification, laps, contacts, penalties, incidents, resumes, decisions,
                  stops, stints, safety_cars, weather]
                properties:
                  version: { type: integer, enum: [1] }
                  id: { type: string }
                  classification: { type: array, items: { type: object } }
                  laps: { type: array, items: { type: object } }
                  contacts: { type: array, items: { type: object } }
                  penalties: { type: array, items: { type: object } }
                  incidents: { type: array, items: { type: object } }
                  resumes: { type: array, items: { type: object } }
                  decisions: { type: array, items: { type: object } }
                  stops: { type: array, items: { type: object } }
                  stints: { type: array, items: { type: object } }
                  safety_cars: { type: array, items: { type: object } }
                  weather: { type: array, items: { type: object } }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/results/{id}/{table}:
    get:
      summary: One table of a session's results, as CSV
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - name: table
          in: path
          required: true
          schema:
            type: string
            enum: [classification.csv, laps.csv, contacts.csv, penalties.csv, incidents.csv, resumes.csv,
              decisions.csv, stops.csv, stints.csv, safety_cars.csv, weather.csv]
      responses:
        "200":
          description: UTF-8, with a header.
          content:
            text/csv:
              schema: { type: string }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/results/{id}/assetto-corsa.json:
    get:
      summary: A session's results as amended, in the format of Assetto Corsa's server
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: A download, named as its readers expect. docs/integrations.md gives the fields.
          content:
            application/json:
              schema: { type: object, additionalProperties: true }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/replays/{id}:
    get:
      summary: The replay of the session whose results have this id
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: A signed replay file. A time trial has none, and a limit may have deleted it.
          content:
            application/octet-stream:
              schema: { type: string, format: binary }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/ws:
    get:
      summary: The WebSocket that carries the lockstep messages
      description: >
        Each binary message is one lockstep message. A browser's Origin must be the public URL's
        or, if there is none, match the Host. The server closes with 1003 after a text message,
        1008 after too many messages, 1009 after one that is too long, and 1001 when it stops.
      parameters:
        - name: room
          in: query
          description: The WebSocket is passed on to the server of this room. See routing.md.
          schema: { type: string }
      responses:
        "101": { description: The WebSocket is open. }
        "403": { $ref: "#/components/responses/Error" }
        "426": { $ref: "#/components/responses/Error" }
  /api/v1/boards:
    get:
      summary: Every board in the database, and the servers that write to it
      responses:
        "200":
          description: The boards, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [boards, witnesses]
                properties:
                  boards: { type: array, items: { $ref: "#/components/schemas/Board" } }
                  witnesses:
                    type: array
                    description: The servers whose live laps count as witnessed here.
                    items:
                      type: object
                      required: [name, key]
                      properties:
                        name: { type: string }
                        key: { type: string }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/leaderboard:
    get:
      summary: A page of one board
      description: >
        Of the boards that fit, it is the first that this server hosts, or else the newest. Its
        rankings follow each other: witnessed, offline, witnessed bots, offline bots.
      parameters:
        - { name: track, in: query, required: true, description: Its id., schema: { type: string } }
        - { name: car, in: query, required: true, description: Its id., schema: { type: string } }
        - { name: physics_revision, in: query, schema: { type: integer } }
        - { name: damage, in: query, schema: { type: string, enum: ["off", visual, full] } }
        - { name: abs_allowed, in: query, schema: { type: boolean } }
        - { name: tcs_allowed, in: query, schema: { type: boolean } }
        - { name: provenance, in: query, schema: { type: string, enum: [witnessed, offline] } }
        - { name: bot, in: query, schema: { type: boolean } }
        - name: name
          in: query
          description: Only the entries of the key that owns this name.
          schema: { type: string }
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The page.
          content:
            application/json:
              schema:
                type: object
                required: [board, total, offset, limit, entries]
                properties:
                  board: { $ref: "#/components/schemas/Board" }
                  total: { type: integer, description: The entries on all pages of this query. }
                  offset: { type: integer }
                  limit: { type: integer }
                  entries: { type: array, items: { $ref: "#/components/schemas/BoardEntry" } }
        "400": { $ref: "#/components/responses/Error" }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/laps/{id}:
    get:
      summary: A lap's row and its board, by the id of its ghost
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The lap, also if it has been beaten.
          content:
            application/json:
              schema:
                type: object
                required: [board, entry]
                properties:
                  board: { $ref: "#/components/schemas/Board" }
                  entry: { $ref: "#/components/schemas/BoardEntry" }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/drivers/{key}/laps:
    get:
      summary: The name and the best laps that the leaderboard has for a key
      parameters:
        - { name: key, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: A key that has no lap that you may see has no name and an empty list.
          content:
            application/json:
              schema:
                type: object
                required: [name, laps]
                properties:
                  name:
                    type: [string, "null"]
                    description: On its latest lap. A bot's lap counts only if it has no other.
                  laps:
                    type: array
                    description: Its best in each ranking of each board.
                    items:
                      type: object
                      required: [board, entry]
                      properties:
                        board: { $ref: "#/components/schemas/Board" }
                        entry: { $ref: "#/components/schemas/BoardEntry" }
        "400": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/names:
    get:
      summary: Whether a name belongs to a key on the leaderboard
      parameters:
        - { name: name, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: Names that look alike count as one.
          content:
            application/json:
              schema:
                type: object
                required: [taken, key]
                properties:
                  taken: { type: boolean }
                  key:
                    type: [string, "null"]
                    description: The owner's, if it has a lap that you may see.
        "400": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/ghosts/{id}:
    get:
      summary: The ghost of a lap on a board
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The file.
          content:
            application/octet-stream:
              schema: { type: string, format: binary }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/ghosts:
    post:
      summary: Uploads a ghost
      description: docs/leaderboard.md lists the limits, and what each refusal means.
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "200":
          description: It was there already.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BoardEntry" }
        "201":
          description: It is verified, and on disk.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BoardEntry" }
        "400": { $ref: "#/components/responses/Error" }
        "401": { $ref: "#/components/responses/Error" }
        "403": { $ref: "#/components/responses/Error" }
        "409": { $ref: "#/components/responses/Error" }
        "413": { $ref: "#/components/responses/Error" }
        "422": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
        "507": { $ref: "#/components/responses/Error" }
  /api/v1/server:
    get:
      summary: Who this server is
      responses:
        "200":
          description: Only the challenge changes while the server runs.
          content:
            application/json:
              schema:
                type: object
                required: [name, version, physics_revision, protocol_version, key, port, url,
                  challenge]
                properties:
                  name: { type: string }
                  version: { type: string }
                  physics_revision: { type: integer }
                  protocol_version: { type: integer }
                  key: { type: string, description: Its public key. }
                  port: { type: integer, description: UDP. }
                  url: { type: string, description: Of its page. }
                  challenge: { type: string, description: For a member's token. }
  /api/v1/rooms:
    get:
      summary: Every room, also of the servers that share the database
      description: >
        See routing.md. The server's own rooms are at most a quarter of a second old. Another
        server's are up to 6 s old, and their `standings` are empty.
      parameters:
        - name: name
          in: query
          description: Only the rooms of this plain or qualified name, with the one it leads to first.
          schema: { type: string }
        - name: search
          in: query
          description: A part of the name of a room, its track or its server, or of the server's id.
          schema: { type: string, maxLength: 100 }
        - $ref: "#/components/parameters/Offset"
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 500 } }
      responses:
        "200":
          description: One page of the list.
          content:
            application/json:
              schema:
                type: object
                required: [rooms]
                properties:
                  rooms: { type: array, items: { $ref: "#/components/schemas/Room" } }
                  total: { type: integer, description: Of all pages. It is left out if there is no query and no other page. }
        "400": { $ref: "#/components/responses/Error" }
    post:
      summary: Make a room
      description: >
        Every field is optional, and any other is refused. So is a request from another site's page.
        docs/new-rooms.md has the defaults and the limits.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/RoomRequest" }
      responses:
        "201": { $ref: "#/components/responses/MadeRoom" }
        "400": { $ref: "#/components/responses/Error" }
        "403": { $ref: "#/components/responses/Error" }
        "429": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/new-rooms:
    get:
      summary: What a new room may have
      responses:
        "200":
          description: The offer is null if the server makes no rooms.
          content:
            application/json:
              schema:
                type: object
                required: [offer]
                properties:
                  offer: { $ref: "#/components/schemas/RoomOffer" }
  /api/v1/fleet/rooms:
    post:
      summary: Host a room that another server has been asked for
      description: Only for the servers that share the database. Anybody else gets 403.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [room, request]
              properties:
                room: { type: string, description: The room's whole name. }
                request: { $ref: "#/components/schemas/RoomRequest" }
      responses:
        "201": { $ref: "#/components/responses/MadeRoom" }
        4XX: { $ref: "#/components/responses/Error" }
  /api/v1/rooms/{name}:
    get:
      summary: One room, with its live timing
      description: >
        Here and below, the name may be qualified, as `ROOM@SERVER`. The server passes the request
        on to the room's own server, and answers 502, 503 or 504 if that fails.
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: At most a quarter of a second old.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Room" }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/rooms/{name}/live:
    get:
      summary: The index of a room's broadcast
      description: See broadcast.md. Each path is below the server's URL.
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: It may be cached for a second, unless the request has a token.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/BroadcastChunks"
                  - type: object
                    properties:
                      version: { type: integer, enum: [1] }
                      state: { type: string, enum: [running, paused, ended, waiting, "off"] }
                      head: { type: string, nullable: true }
                      keyframe:
                        type: object
                        nullable: true
                        properties: { tick: { type: integer }, path: { type: string } }
                      previous:
                        nullable: true
                        allOf: [{ $ref: "#/components/schemas/BroadcastChunks" }]
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/rooms/{name}/live/{session}/{piece}:
    get:
      summary: A piece or a keyframe that the index has named
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
        - { name: session, in: path, required: true, schema: { type: string } }
        - { name: piece, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: It may be cached for good, unless the request has a token.
          content:
            application/octet-stream:
              schema: { type: string, format: binary }
        "404": { $ref: "#/components/responses/Error" }
        "503": { $ref: "#/components/responses/Error" }
  /api/v1/content/{id}:
    get:
      summary: A track or a car that a room offers
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The canonical file.
          content:
            application/octet-stream:
              schema: { type: string, format: binary }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/championships:
    get:
      summary: The championships
      responses:
        "200":
          description: Room by room. One that is not `hosted` has left every config.
          content:
            application/json:
              schema:
                type: object
                properties:
                  championships: { type: array, items: { $ref: "#/components/schemas/ListedChampionship" } }
  /api/v1/championships/{championship}:
    get:
      summary: A championship's rounds, entries and tables
      parameters:
        - { name: championship, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: All of it follows from the first `ledger_length` entries of the ledger.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Championship" }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/calendar.ics:
    get:
      summary: The calendar of every championship that the caller may read
      responses:
        "200":
          description: An iCalendar feed, with an event for each round that has a start time.
          content:
            text/calendar:
              schema: { type: string }
  /api/v1/championships/{championship}/calendar.ics:
    get:
      summary: A championship's calendar
      parameters:
        - { name: championship, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: An iCalendar feed, with an event for each round that has a start time.
          content:
            text/calendar:
              schema: { type: string }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/championships/{championship}/sign-ups:
    post:
      summary: Ask for a place on the entry list
      description: >
        The statement has `championship` and `name`, and may have `number`, `car`, `team` and `class`.
        docs/ledger.md describes the signature.
      parameters:
        - { name: championship, in: path, required: true, schema: { type: string } }
      requestBody: { $ref: "#/components/requestBodies/Signed" }
      responses:
        "202":
          description: It waits for an admin.
          content:
            application/json:
              schema:
                type: object
                properties:
                  state: { type: string }
                  entry: { $ref: "#/components/schemas/Entry" }
        4XX: { $ref: "#/components/responses/Error" }
  /api/v1/championships/{championship}/sign-ups/{key}:
    get:
      summary: What has become of a key's sign-up
      parameters:
        - { name: championship, in: path, required: true, schema: { type: string } }
        - { name: key, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: "`none` also stands for one that was rejected."
          content:
            application/json:
              schema:
                type: object
                properties:
                  state: { type: string, enum: [none, waiting, entered] }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/drivers/{key}:
    get:
      summary: A driver's place in each championship
      parameters:
        - { name: key, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: Each championship has its `name`, `title`, `finished` and `rounds`, and the `standing`.
          content:
            application/json:
              schema:
                type: object
                properties:
                  key: { type: string }
                  name: { type: string }
                  championships: { type: array, items: { type: object } }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/reports/{id}:
    post:
      summary: Report a moment of a session that the key drove in
      description: >
        The statement has `id` and `tick`, and may have `text`. Text for a tick that the
        driver has reported without any is added to that report.
        docs/ledger.md describes the signature.
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody: { $ref: "#/components/requestBodies/Signed" }
      responses:
        "202":
          description: It waits for a steward.
          content:
            application/json:
              schema:
                type: object
                properties:
                  report: { type: integer }
        4XX: { $ref: "#/components/responses/Error" }
  /api/v1/ledgers:
    get:
      summary: The ledgers that have entries
      responses:
        "200":
          description: Each has its `room` and its `length`.
          content:
            application/json:
              schema:
                type: object
                properties:
                  ledgers: { type: array, items: { type: object } }
  /api/v1/ledgers/{room}:
    get:
      summary: A room's ledger
      parameters:
        - { name: room, in: path, required: true, schema: { type: string } }
        - { name: nonce, in: query, schema: { type: string } }
        - { $ref: "#/components/parameters/Offset" }
        - { $ref: "#/components/parameters/Limit" }
      responses:
        "200":
          description: docs/ledger.md describes the entries, and the signature over `nonce`.
          content:
            application/json:
              schema:
                type: object
                properties:
                  room: { type: string }
                  length: { type: integer }
                  head: { type: string }
                  head_signature: { type: string }
                  shared: { type: boolean, description: Other servers write to it too. }
                  entries: { type: array, items: { type: object } }
        "404": { $ref: "#/components/responses/Error" }
  /api/v1/admin/drivers:
    get:
      summary: Who is connected
      security: [{ AdminToken: [] }]
      parameters:
        - { name: room, in: query, description: Only this room's., schema: { type: string } }
      responses:
        "200":
          description: Spectators too.
          content:
            application/json:
              schema:
                type: object
                properties:
                  drivers:
                    type: array
                    items:
                      type: object
                      properties:
                        room: { type: string }
                        name: { type: string }
                        key: { type: string }
                        bot: { type: boolean }
                        address: { type: string }
                  unanswered:
                    type: array
                    description: The other servers of a shared database that gave no list.
                    items:
                      type: object
                      properties: { server: { type: string }, error: { type: string } }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/bans:
    get:
      summary: The bans
      security: [{ AdminToken: [] }]
      responses:
        "200":
          description: In the order of the file.
          content:
            application/json:
              schema:
                type: object
                properties:
                  bans:
                    type: array
                    items:
                      type: object
                      properties:
                        target: { type: string, description: A key or an address. }
                        comment: { type: string }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/reload:
    post:
      summary: Read the rooms and championships from the config file again
      security: [{ AdminToken: [] }]
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/go:
    post:
      summary: Start the session that a room is holding
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/RoomOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/restart:
    post:
      summary: Stop a room's session, and run it again
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/RoomOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/skip:
    post:
      summary: Go on to a room's next session
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/RoomOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/kick:
    post:
      summary: Send `driver` away
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                room: { $ref: "#/components/schemas/OrderRoom" }
                reason: { type: string, maxLength: 200, description: The driver is told it. }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/pause:
    post:
      summary: Stop a session's clock
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/RoomOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/resume:
    post:
      summary: Let a paused session go on, after a countdown
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/RoomOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/say:
    post:
      summary: Write in a room's chat, as race control
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: { type: string, maxLength: 200 }
                room: { $ref: "#/components/schemas/OrderRoom" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/mute:
    post:
      summary: Keep a driver from writing in the chat
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                room: { $ref: "#/components/schemas/OrderRoom" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/unmute:
    post:
      summary: Let a driver write again
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                room: { $ref: "#/components/schemas/OrderRoom" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/chat:
    get:
      summary: A room's latest chat
      security: [{ AdminToken: [] }]
      parameters:
        - { name: room, in: query, schema: { type: string } }
      responses:
        "200":
          description: The lines, oldest first, and the muted keys.
          content:
            application/json:
              schema:
                type: object
                properties:
                  chat: { type: array, items: { $ref: "#/components/schemas/ChatLine" } }
                  muted: { type: array, items: { type: string } }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/penalise:
    post:
      summary: Add to the time of a driver, in the running session or in `result`
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver, penalty_s]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                penalty_s: { type: number, minimum: -3600, maximum: 3600, description: Not 0. }
                room: { $ref: "#/components/schemas/OrderRoom" }
                result: { type: string, description: A session's id. }
                reason: { type: string, maxLength: 200, description: It is published. }
      responses:
        "200": { $ref: "#/components/responses/Decided" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/disqualify:
    post:
      summary: Put a driver last, in the running session or in `result`
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                room: { $ref: "#/components/schemas/OrderRoom" }
                result: { type: string, description: A session's id. }
                reason: { type: string, maxLength: 200, description: It is published. }
      responses:
        "200": { $ref: "#/components/responses/Decided" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/drive-through:
    post:
      summary: Order `driver` through the pit lane, in a running race that has one
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                room: { $ref: "#/components/schemas/OrderRoom" }
                reason: { type: string, maxLength: 200, description: The room's chat shows it. }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/safety-car:
    post:
      summary: Call the virtual safety car or end it, in a running session that has flags
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [state]
              properties:
                state: { type: string, enum: ["on", "off"] }
                room: { $ref: "#/components/schemas/OrderRoom" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/withdraw:
    post:
      summary: Take a decision back
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision]
              properties:
                decision: { type: integer, minimum: 1 }
                room: { $ref: "#/components/schemas/OrderRoom" }
                result: { type: string, description: A session's id. }
                reason: { type: string, maxLength: 200, description: It is published. }
      responses:
        "200": { $ref: "#/components/responses/Decided" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/decisions:
    get:
      summary: The stewards' decisions
      security: [{ AdminToken: [] }]
      parameters:
        - { name: room, in: query, schema: { type: string } }
        - { name: result, in: query, schema: { type: string } }
      responses:
        "200":
          description: Room by room, oldest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  decisions: { type: array, items: { $ref: "#/components/schemas/Decision" } }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/reports:
    get:
      summary: The open reports
      security: [{ AdminToken: [] }]
      parameters:
        - { name: room, in: query, schema: { type: string } }
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  reports: { type: array, items: { $ref: "#/components/schemas/Report" } }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/close-report:
    post:
      summary: Take a report off the list
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [report]
              properties:
                report: { type: integer, minimum: 1 }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/sign-ups:
    get:
      summary: The sign-ups that wait for an admin
      security: [{ AdminToken: [] }]
      parameters:
        - { name: championship, in: query, schema: { type: string } }
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  sign_ups: { type: array, items: { $ref: "#/components/schemas/SignUp" } }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/approve:
    post:
      summary: Put a sign-up on the entry list, with any corrections
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                championship: { $ref: "#/components/schemas/OrderChampionship" }
                name: { type: string, maxLength: 200 }
                number: { type: integer, minimum: 0, maximum: 999, description: 0 for none. }
                car: { type: string, maxLength: 200 }
                team: { type: string, maxLength: 200 }
                class: { type: string, maxLength: 200 }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/reject:
    post:
      summary: Turn a sign-up down
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                championship: { $ref: "#/components/schemas/OrderChampionship" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/enter:
    post:
      summary: Add an entry, or change one
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                championship: { $ref: "#/components/schemas/OrderChampionship" }
                key: { type: string, maxLength: 200 }
                name: { type: string, maxLength: 200 }
                number: { type: integer, minimum: 0, maximum: 999, description: 0 for none. }
                car: { type: string, maxLength: 200 }
                team: { type: string, maxLength: 200 }
                class: { type: string, maxLength: 200 }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/remove-entry:
    post:
      summary: Take a driver off the entry list
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                championship: { $ref: "#/components/schemas/OrderChampionship" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/grid:
    post:
      summary: Set the front of the next race's grid
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [drivers]
              properties:
                drivers: { type: array, maxItems: 64, items: { $ref: "#/components/schemas/OrderDriver" } }
                room: { $ref: "#/components/schemas/OrderRoom" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/count:
    post:
      summary: Make a stored race or qualifying count for a round
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [round, result]
              properties:
                round: { type: integer, minimum: 1 }
                result: { type: string, description: A session's id. }
                championship: { $ref: "#/components/schemas/OrderChampionship" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/ban:
    post:
      summary: Ban `target`, which is a driver's name, a key or an address
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target]
              properties:
                target: { type: string, maxLength: 200 }
                room: { $ref: "#/components/schemas/OrderRoom" }
                reason: { type: string, maxLength: 200, description: For the list of bans. }
                with_address: { type: boolean, description: Bans a connected driver's address too. }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/unban:
    post:
      summary: Lift the ban on the name, key or address in `target`
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target]
              properties:
                target: { type: string, maxLength: 200 }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/remove-laps:
    post:
      summary: Take `driver`, which may also be a key, off every board
      security: [{ AdminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [driver]
              properties:
                driver: { $ref: "#/components/schemas/OrderDriver" }
                room: { $ref: "#/components/schemas/OrderRoom" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/remove-lap:
    post:
      summary: Take the lap whose ghost has this `id` off its board
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/IdOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/readmit-lap:
    post:
      summary: Let the removed lap whose ghost had this `id` be uploaded again
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/IdOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
  /api/v1/admin/remove-result:
    post:
      summary: Delete the results, replay and ghosts of the session with this `id`
      security: [{ AdminToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/IdOrder" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        4XX: { $ref: "#/components/responses/AdminError" }
components:
  securitySchemes:
    MemberToken: { type: http, scheme: bearer, description: It proves rooms' passwords. }
    AdminToken: { type: http, scheme: bearer }
  requestBodies:
    IdOrder:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [id]
            properties:
              id: { type: string, maxLength: 200 }
    Signed:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [statement, key, signature]
            properties:
              statement: { type: string }
              key: { type: string }
              signature: { type: string }
    RoomOrder:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              room: { $ref: "#/components/schemas/OrderRoom" }
  parameters:
    Offset:
      name: offset
      in: query
      description: How many entries to skip.
      schema: { type: integer, minimum: 0, maximum: 2147483647, default: 0 }
    Limit:
      name: limit
      in: query
      description: The most entries to return.
      schema: { type: integer, minimum: 1, maximum: 500, default: 50 }
  responses:
    Done:
      description: The order has been carried out.
      content:
        application/json:
          schema: { type: object, properties: { done: { type: string } } }
    Decided:
      description: The decision is signed and on record.
      content:
        application/json:
          schema:
            type: object
            properties:
              done: { type: string }
              room: { type: string }
              decision: { type: integer }
              id: { type: string }
    MadeRoom:
      description: The room can be joined.
      content:
        application/json:
          schema:
            type: object
            required: [name, invite, address, empty_s]
            properties:
              name: { type: string, example: friday-7k2m9x4qb0tz }
              invite: { type: string, description: A link for a browser. It holds no password. }
              address: { type: string, description: "`HOST:PORT/ROOM`, for a bot." }
              empty_s: { type: integer, description: It closes after this long without a driver. }
    AdminError:
      description: >
        400 for a wrong body or a POST with a query, 401 for a wrong token, 403 if the server has none, and 409 if the
        order cannot be carried out.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Error:
      description: A refusal.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
  schemas:
    BroadcastChunks:
      type: object
      properties:
        session_id: { type: string, nullable: true }
        tick: { type: integer, description: How far the session has run. }
        first_tick: { type: integer, description: At which the first of `chunks` starts. }
        chunks: { type: array, maxItems: 16, items: { type: string } }
    RoomRequest:
      type: object
      additionalProperties: false
      properties:
        name: { type: string, maxLength: 19, description: How the room's name begins. }
        password: { type: string }
        track: { type: string }
        cars: { type: array, minItems: 1, items: { type: string } }
        mode: { type: string, enum: [race, time-trial] }
        laps: { type: integer, minimum: 1, nullable: true }
        bots: { type: integer, minimum: 0, nullable: true, description: House drivers. }
    RoomOffer:
      type: object
      nullable: true
      required: [tracks, cars, mode, laps, max_laps, bots, max_bots, empty_s]
      properties:
        tracks:
          type: array
          items: { type: object, properties: { name: { type: string }, length_m: { type: number } } }
        cars: { type: array, items: { type: object, properties: { name: { type: string } } } }
        mode: { type: string, enum: [race, time-trial] }
        laps: { type: integer, nullable: true, description: Of a race. Null if it is timed. }
        max_laps: { type: integer }
        bots: { type: integer }
        max_bots: { type: integer }
        empty_s: { type: integer }
    ListedResult:
      type: object
      description: It has the heading that docs/results.md gives, and these fields.
      required: [id, has_replay, championship]
      properties:
        id: { type: string, example: 20260314-150926-535-main }
        room: { type: string }
        ended_utc: { type: string, format: date-time }
        session: { type: string, enum: [practice, qualifying, race, time-trial] }
        drivers: { type: integer }
        winner: { type: string, nullable: true, description: Of all classes. A race that was stopped has none. }
        has_replay: { type: boolean }
        championship: { $ref: "#/components/schemas/SessionRound" }
    SessionRound:
      type: object
      nullable: true
      required: [name, title, round, round_name, counts, class_winners]
      properties:
        name: { type: string }
        title: { type: string }
        round: { type: integer }
        round_name: { type: string }
        counts: { type: boolean, description: "False if the session was restarted, or its race skipped." }
        class_winners:
          type: array
          description: One for each class that took part. It is empty unless the session counts.
          items:
            type: object
            properties:
              class: { type: string }
              winner: { type: string, nullable: true }
        drivers:
          type: array
          description: Only in a session's context. Each is an entry as it was in this round.
          items:
            type: object
            properties:
              key: { type: string }
              name: { type: string }
              number: { type: integer, nullable: true }
              car: { type: string }
              team: { type: string }
              class: { type: string }
              score:
                type: object
                nullable: true
                description: As in the championship's standings. Only the race that counts has one.
    OrderRoom: { type: string, description: Needed where several rooms could be meant. }
    OrderChampionship: { type: string, description: Needed where several could be meant. }
    OrderDriver: { type: string, maxLength: 200, description: A name or a key. }
    Content:
      type: object
      required: [name, id]
      properties:
        name: { type: string }
        id: { type: string }
        length_m: { type: number, description: Of a track. }
    Room:
      type: object
      description: A stranger to a private room gets only the required fields.
      required: [name, has_password]
      properties:
        name: { type: string }
        qualified_name:
          type: string
          description: ROOM@SERVER. This and the next three come only with a shared database.
        server: { type: string, description: The id of the hosting server. }
        server_name: { type: string }
        address: { type: string, description: "HOST:PORT of its UDP port, for bots." }
        draining: { type: boolean, description: It takes no new driver and no new session. }
        mode: { type: string, enum: [race, time-trial] }
        pace: { type: string, enum: [realtime, stepped] }
        has_password: { type: boolean }
        allow_bots: { type: boolean }
        seats: { type: integer }
        damage: { type: string, enum: ["off", visual, full] }
        abs_allowed: { type: boolean }
        tcs_allowed: { type: boolean }
        track: { $ref: "#/components/schemas/Content" }
        tracks: { type: array, items: { $ref: "#/components/schemas/Content" } }
        cars: { type: array, items: { $ref: "#/components/schemas/Content" } }
        session:
          type: string
          enum: [practice, qualifying, race, time-trial]
          description: The one under way, or else the next.
        lap_limit: { type: integer, nullable: true }
        time_limit_s: { type: number, nullable: true }
        under_way: { type: boolean }
        hold:
          type: string
          enum: [none, drivers, ready, admin, schedule, grid, recording, elsewhere, finished]
          description: >
            What the next session waits for. The last five are a championship's: its round's time, an
            admin's grid, the ledger to take the last session, another server to give the
            championship up, and nothing, since it is over.
        session_id: { type: string, nullable: true }
        paused: { type: boolean }
        paused_by_admin: { type: boolean, description: "The pause lasts until an admin's resume." }
        championship: { type: string, nullable: true }
        round: { type: integer, nullable: true }
        closed: { type: boolean }
        phase: { type: string, nullable: true, enum: [countdown, racing, chequered_flag, over, null] }
        time_left_s: { type: number, nullable: true }
        laps_left: { type: integer, nullable: true }
        ends_in_s:
          type: number
          nullable: true
          description: An estimate of when the session will end, from the cars' pace. Null in a time trial.
        safety_car:
          type: string
          enum: ["off", marshal, race_control]
          description: Who has called the virtual safety car, if it is out.
        gives_way:
          type: boolean
          description: Only house drivers are racing, so the race starts again for a driver who joins.
        wait_for: { type: integer, description: How many remote drivers a weekend waits for. }
        physics_revision: { type: integer, description: The one that a client needs here. }
        endurance:
          type: object
          nullable: true
          description: Of the session under way, or else the next. Null for a sprint.
          properties:
            fuel_rate: { type: number }
            wear_rate: { type: number }
            stops: { type: integer }
            rain:
              nullable: true
              oneOf:
                - { type: string, enum: [random] }
                - type: array
                  description: Each point has the seconds since the start, and the rain from 0 to 1.
                  items: { type: array, items: { type: number } }
            pit_lane: { type: boolean }
            flags: { type: boolean }
            ballast: { type: boolean }
        spectators: { type: integer }
        drivers:
          type: array
          items:
            type: object
            properties:
              name: { type: string }
              bot: { type: boolean }
              car: { type: string }
              ready: { type: boolean }
        standings: { type: array, items: { $ref: "#/components/schemas/Standing" } }
    Standing:
      type: object
      properties:
        position: { type: integer }
        name: { type: string }
        key: { type: string }
        bot: { type: boolean }
        car: { type: string }
        status: { type: string, enum: [racing, finished, retired, timed_out, disqualified] }
        laps: { type: integer }
        distance_m: { type: number, description: From the start line; negative on the grid. }
        total_s: { type: number, nullable: true, description: To the end of its last lap. }
        penalty_s: { type: number }
        best_lap_s: { type: number, nullable: true, description: Of its valid laps. }
        last_lap: { $ref: "#/components/schemas/LiveLap" }
        current_lap: { $ref: "#/components/schemas/LiveLap" }
        gap_s: { type: number, nullable: true, description: To the leader; in a race only at the finish. }
        wrong_way: { type: boolean }
        stops: { type: integer, description: The pit stops that it has made. }
        stops_owed: { type: integer, description: The mandatory ones that it has not. }
        compound:
          type: string
          nullable: true
          enum: [soft, medium, hard, wet, null]
          description: Only while it is racing, in a session with a choice of tyres.
        in_pits: { type: boolean, description: It is between the pit lane's limit lines. }
        drive_throughs: { type: integer, description: Those that it has yet to serve. }
        ticks: { type: integer, description: Of the world that the car is in. }
        final_hash: { type: string, description: Of that world at that tick. }
    LiveLap:
      type: object
      nullable: true
      properties:
        lap_s: { type: number }
        sectors_s: { type: array, items: { type: number }, description: Those that it has ended. }
        valid: { type: boolean }
    ListedChampionship:
      type: object
      properties:
        name: { type: string }
        title: { type: string }
        room: { type: string }
        finished: { type: boolean }
        next_round: { type: integer, nullable: true }
        sign_up: { type: boolean }
        rounds: { type: array, items: { $ref: "#/components/schemas/Round" } }
        hosted: { type: boolean }
    Championship:
      type: object
      properties:
        name: { type: string }
        title: { type: string }
        room: { type: string }
        ledger_length: { type: integer }
        finished: { type: boolean }
        next_round: { type: integer, nullable: true }
        sign_up: { type: boolean }
        points: { type: array, items: { type: integer } }
        pole_points: { type: integer }
        fastest_lap_points: { type: integer }
        dropped_scores: { type: integer }
        success_ballast_kg: { type: array, items: { type: integer } }
        cars: { type: array, items: { type: string } }
        classes: { type: array, items: { type: object } }
        rounds: { type: array, items: { $ref: "#/components/schemas/Round" } }
        entries: { type: array, items: { $ref: "#/components/schemas/Entry" } }
        standings: { type: array, items: { $ref: "#/components/schemas/TableRow" } }
        teams: { type: array, items: { $ref: "#/components/schemas/TableRow" } }
    Round:
      type: object
      properties:
        round: { type: integer }
        name: { type: string }
        track: { $ref: "#/components/schemas/Content" }
        starts_utc: { type: string, nullable: true }
        grid: { type: string }
        state: { type: string, enum: [upcoming, begun, held, skipped] }
        sessions: { type: array, items: { $ref: "#/components/schemas/RoundSession" } }
    RoundSession:
      type: object
      description: It gives the id of the session that counts, and of each that was started.
      properties:
        session: { type: string, enum: [practice, qualifying, race] }
        lap_limit: { type: integer, nullable: true }
        time_limit_s: { type: number, nullable: true }
        result_id: { type: string, nullable: true }
        started_ids: { type: array, items: { type: string } }
    Entry:
      type: object
      properties:
        key: { type: string }
        name: { type: string }
        number: { type: integer, nullable: true }
        car: { type: string }
        team: { type: string }
        class: { type: string }
    TableRow:
      type: object
      description: The position is in the class. A team's row ends with `rounds`.
      properties:
        position: { type: integer }
        name: { type: string }
        class: { type: string }
        points: { type: integer }
        rounds: { type: array, items: { $ref: "#/components/schemas/Score" } }
        key: { type: string }
        number: { type: integer, nullable: true }
        car: { type: string }
        team: { type: string }
        bot: { type: boolean }
        ballast_kg: { type: integer, description: For the next round. }
    Score:
      type: object
      nullable: true
      description: Null for a round that the driver did not start.
      properties:
        position: { type: integer }
        status: { type: string }
        points: { type: integer }
        dropped: { type: boolean }
        pole: { type: boolean }
        fastest_lap: { type: boolean }
    SignUp:
      type: object
      properties:
        key: { type: string }
        name: { type: string }
        number: { type: integer, nullable: true }
        car: { type: string }
        team: { type: string }
        class: { type: string }
        championship: { type: string }
        address: { type: string }
        received_utc: { type: string }
    Decision:
      type: object
      properties:
        room: { type: string }
        decision: { type: integer }
        id: { type: string }
        kind: { type: string, enum: [penalty, disqualification, withdrawal] }
        name: { type: string }
        key: { type: string }
        penalty_s: { type: number, nullable: true }
        withdraws: { type: integer, nullable: true }
        withdrawn: { type: boolean }
        decided_utc: { type: string }
        reason: { type: string }
    Report:
      type: object
      properties:
        report: { type: integer }
        room: { type: string }
        id: { type: string }
        name: { type: string }
        key: { type: string }
        tick: { type: integer }
        time_s: { type: number, description: "The same moment on the session's clock, as in results." }
        received_utc: { type: string }
        text: { type: string }
    ChatLine:
      type: object
      properties:
        speaker: { type: string, enum: [driver, race_control] }
        name: { type: string }
        text: { type: string }
    Board:
      type: object
      required: [track, track_id, car, car_id, physics_revision, damage, abs_allowed, tcs_allowed,
        hosted, entries]
      properties:
        track: { type: string }
        track_id: { type: string }
        car: { type: string }
        car_id: { type: string }
        physics_revision: { type: integer }
        damage: { type: string, enum: ["off", visual, full] }
        abs_allowed: { type: boolean }
        tcs_allowed: { type: boolean }
        hosted: { type: boolean, description: This server takes uploads for it. }
        entries: { type: integer }
    BoardEntry:
      type: object
      required: [rank, name, lap_s, sectors_s, provenance, bot, ghost_id, key, signer, entered_utc,
        touched_wall, locked]
      properties:
        rank:
          type: integer
          nullable: true
          description: From 1, in its own ranking. Null for a lap that is not its driver's best.
        name: { type: string }
        lap_s: { type: number }
        sectors_s: { type: array, items: { type: number } }
        provenance: { type: string, enum: [witnessed, offline] }
        bot: { type: boolean, description: As the driver declared. }
        ghost_id: { type: string }
        key: { type: string, description: The driver's. }
        signer: { type: string, description: The key that signed the ghost. }
        entered_utc: { type: string, format: date-time }
        touched_wall: { type: boolean, description: Such a lap ranks below every clean one. }
        locked: { type: boolean, description: It is a locked room's lap. }
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: string
          description: One line for a person, with the cause and what was expected.
