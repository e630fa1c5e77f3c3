openapi: 3.1.0
info:
  description: |
    Scores, leagues, ratings and tournaments of one Papayoo club.

    Reads are public unless the club is private. Writes need a token, made with
    `papayoo-league token create NAME --role scorer`. Any write takes `?dry_run=true`.
    An unknown query parameter is refused, unless its name begins with `_`.

    Every error is an RFC 9457 problem with a stable `code`, and its facts as further keys.

    Limits: 65536 bytes of JSON, 80 characters in a name and 500 in a reason,
    200 rounds in a session, 1000 items on a page.
  title: papayoo-league
  version: 2.0.0
servers:
- url: /api/v1
tags:
- name: Club
  description: The club's settings, and the history of its records
- name: Conflicts
  description: Hands from phones, and other copies' versions, that wait for an organiser
- name: Leagues
  description: A league is a date range with scoring rules
- name: Lists
  description: A list of people as a text file or a workbook, sent as the body. `Papayoo-Notes` says who
    was left out and which columns were ignored. When the columns are unclear, `unknown_layout` gives
    the `headings`. Rows with one name need confirmation, which makes them numbered namesakes
- name: Nights
  description: All the sessions of one date
- name: Players
  description: The club's members and guests
- name: Tables
  description: Standings, ratings, predictions and club records
- name: Rounds
  description: Recording and correcting scores. Each write returns the session
- name: Seatings
  description: Club nights, and tournaments' rotations
- name: Seats
  description: Someone leaves, joins, was misnamed or is penalised
- name: Service
  description: The server itself
- name: Sessions
  description: A session is one game at one table, whoever leaves or joins
- name: Sync
  description: Merging with another copy of the club
- name: Pages
  description: Links that score a table from a phone, and hiding the standings
- name: Timer
  description: The room's clock, which only advises
- name: Tokens
  description: Who may use the API. The first token is made on the Settings page, or by command
- name: Tournaments
  description: A field of players, seated afresh for each rotation
- name: Spreadsheets
  description: Bringing old spreadsheets in, and downloading results
- name: Changes
  description: Keeping a copy or a website up to date
paths:
  /club:
    get:
      operationId: show_club
      tags:
      - Club
      summary: Show the club's settings, and how much it holds
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    patch:
      operationId: edit_club
      tags:
      - Club
      summary: Change the club's name, time zone or privacy
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_timezone`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubChangesBody'
            examples:
              name_it:
                summary: Name it
                value:
                  name: Papayoo de Lyon
                  timezone: Europe/Paris
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /backup:
    get:
      operationId: download_backup
      tags:
      - Club
      summary: Download a backup of the whole club
      description: |-
        It is the file that the `backup` command writes, and sets the club's `last_backup`.

        Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /history:
    get:
      operationId: list_changes
      tags:
      - Club
      summary: 'List each change: who made it, when and why, with before and after'
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: session
        description: Of this session only
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: player
        description: That name this player only
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: action
        description: Of this kind only
        schema:
          type: string
          enum:
          - club_edited
          - zone_chosen
          - player_added
          - player_edited
          - player_renamed
          - player_merged
          - player_unmerged
          - player_anonymised
          - player_told_apart
          - player_deleted
          - session_started
          - session_edited
          - session_finished
          - session_reopened
          - session_voided
          - session_removed
          - seats_changed
          - player_replaced
          - scores_swapped
          - round_recorded
          - round_corrected
          - round_annulled
          - round_undone
          - totals_recorded
          - totals_corrected
          - penalty_given
          - penalty_cancelled
          - league_created
          - league_edited
          - league_closed
          - league_reopened
          - league_deleted
          - tournament_created
          - tournament_edited
          - tournament_finished
          - tournament_reopened
          - tournament_deleted
          - entrant_disqualified
          - entrant_added
          - entrant_checked_in
          - entrant_changed
          - entrant_withdrawn
          - group_changed
          - league_group_changed
          - rotation_drawn
          - rotation_cancelled
          - hand_kept
          - hand_taken
          - hand_discarded
          - link_renewed
          - standings_hidden
          - standings_shown
          - token_created
          - token_invited
          - token_revoked
          - sheet_imported
          - import_undone
          - club_restored
          - club_synced
          - conflict_settled
          - conflict_both_kept
          - player_version_kept
          - session_moved
          - results_rebuilt
        required: false
      - in: query
        name: newest_first
        description: Instead of the oldest first
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangeList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /conflicts:
    get:
      operationId: list_conflicts
      tags:
      - Conflicts
      summary: List the open conflicts, oldest first. Only an admin sees those between copies
      description: Needs a scorer's or an admin's token.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConflictList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /conflicts/{conflict_id}/resolve:
    post:
      operationId: resolve_conflict
      tags:
      - Conflicts
      summary: Settle a conflict. Changing a finished session takes an admin
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `already_settled`, `seats_changed`, `session_closed`, `cannot_keep_both`, `no_longer_fits`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: conflict_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolutionBody'
            examples:
              the_phone_was_right:
                summary: The phone was right
                value:
                  keep: theirs
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conflict'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /leagues:
    get:
      operationId: list_leagues
      tags:
      - Leagues
      summary: List the leagues, in the order in which they were created
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: 'on'
        description: Only those that cover this date
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LeagueList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: create_league
      tags:
      - Leagues
      summary: Create a league. Sessions within its dates count in it, whenever they were entered
      description: |-
        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`, `invalid_dates`, `invalid_setting`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLeagueBody'
            examples:
              a_season:
                summary: A season
                value:
                  name: Season 2026
                  from: '2026-01-01'
                  to: '2026-12-31'
              best_eight:
                summary: Best eight
                value:
                  name: Cup
                  scoring: places
                  best: 8
                  tie_breaks:
                  - wins
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The league was created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /leagues/{league_id}:
    get:
      operationId: show_league
      tags:
      - Leagues
      summary: Show a league's dates and rules
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    patch:
      operationId: edit_league
      tags:
      - Leagues
      summary: Change a league's name, dates or rules. A closed one can only be renamed
      description: |-
        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`, `invalid_dates`, `invalid_setting`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeagueChangesBody'
            examples:
              count_every_session:
                summary: Count every session
                value:
                  best: null
                  min_sessions: 4
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: delete_league
      tags:
      - Leagues
      summary: Delete a league. Its sessions stay
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: The league as it was
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /leagues/{league_id}/close:
    post:
      operationId: close_league
      tags:
      - Leagues
      summary: Freeze a league's table
      description: |-
        Its sessions cannot change until it is reopened. Ending unfinished ones needs confirmation.

        Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /leagues/{league_id}/reopen:
    post:
      operationId: reopen_league
      tags:
      - Leagues
      summary: Let a closed league change again
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /leagues/{league_id}/groups:
    post:
      operationId: edit_league_group
      tags:
      - Leagues
      summary: Put players in a group or a division, or take them out
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_player`, `duplicate_player`, `invalid_name`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeagueGroupBody'
            examples:
              two_juniors:
                summary: Two juniors
                value:
                  group: Juniors
                  players:
                  - 1
                  - 2
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /leagues/{league_id}/race:
    get:
      operationId: show_title_race
      tags:
      - Leagues
      summary: Show who can still win a league, by arithmetic, and an estimate of each player's chance
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_setting`.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: league_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: nights_left
        description: Without it, the league's dates tell
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players/from-list:
    post:
      operationId: add_listed_players
      tags:
      - Lists
      summary: Add those of a list who are not players yet
      description: |-
        An export of the players brings their aliases too, and whether they are guests or inactive.

        Needs a scorer's or an admin's token.

        Its own problems: `unknown_layout`, `unknown_column`, `unknown_sheet`, `ambiguous_encoding`, `unsupported_format`, `unreadable_file`, `file_too_large`, `invalid_name`, `duplicate_player`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: column
        description: 'In place of a guess, `HEADING` or `@C` for a column of names, or `HEADING=MEANING`.
          The meanings: `name`, `first-name`, `last-name`, `status`, `group`, `guest`, `active`, `aliases`,
          `ignore`'
        schema:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: headings
        description: Whether the file has headings, in place of a guess
        schema:
          type: boolean
        required: false
      - in: query
        name: sheet
        description: The workbook's sheet that holds the list
        schema:
          type: string
        required: false
      - in: query
        name: encoding
        description: Of a text file, in place of a guess
        schema:
          type: string
          enum:
          - utf-8
          - windows-1252
          - mac-roman
          - cp850
        required: false
      - in: query
        name: repeated
        description: What rows with one name are, in place of a question
        schema:
          type: string
          enum:
          - namesakes
          - once
        required: false
      - in: query
        name: guest
        description: Add them all as guests
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 2000000 bytes at most
        required: true
        content:
          text/csv:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          text/plain:
            schema:
              type: string
              format: binary
          application/vnd.ms-excel:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/vnd.oasis.opendocument.spreadsheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerList'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: Those who were added
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerList'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/from-list:
    post:
      operationId: create_tournament_from_list
      tags:
      - Lists
      summary: Create a tournament, with a list as its field
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_layout`, `unknown_column`, `unknown_sheet`, `ambiguous_encoding`, `unsupported_format`, `unreadable_file`, `file_too_large`, `invalid_name`, `duplicate_player`, `field_too_large`, `name_taken`, `invalid_setting`, `invalid_length`, `table_size`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: column
        description: 'In place of a guess, `HEADING` or `@C` for a column of names, or `HEADING=MEANING`.
          The meanings: `name`, `first-name`, `last-name`, `status`, `group`, `guest`, `active`, `aliases`,
          `ignore`'
        schema:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: headings
        description: Whether the file has headings, in place of a guess
        schema:
          type: boolean
        required: false
      - in: query
        name: sheet
        description: The workbook's sheet that holds the list
        schema:
          type: string
        required: false
      - in: query
        name: encoding
        description: Of a text file, in place of a guess
        schema:
          type: string
          enum:
          - utf-8
          - windows-1252
          - mac-roman
          - cp850
        required: false
      - in: query
        name: repeated
        description: What rows with one name are, in place of a question
        schema:
          type: string
          enum:
          - namesakes
          - once
        required: false
      - in: query
        name: scoring
        description: How sessions score; `par` by default
        schema:
          type: string
          enum:
          - par
          - average
          - places
          - standard
        required: false
      - in: query
        name: best
        description: Count only so many sessions
        schema:
          type: integer
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: min_sessions
        description: Needed to be ranked
        schema:
          type: integer
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: tie_breaks
        description: Tried in this order
        schema:
          type: array
          minItems: 0
          maxItems: 6
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        required: false
        explode: true
        style: form
      - in: query
        name: team_score
        description: Of a team's players' scores; `sum` by default
        schema:
          type: string
          enum:
          - sum
          - mean
        required: false
      - in: query
        name: team_best
        description: Count only so many of a team's players
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: name
        description: The tournament's name
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - in: query
        name: date
        description: If it is not played on the day of each draw
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: rotations
        description: 4 by default
        schema:
          type: integer
          minimum: 1
          maximum: 50
        required: false
      - in: query
        name: rounds
        description: In each session; 4 by default
        schema:
          type: integer
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: table_size
        description: The fewest tables of at most so many; 4 by default
        schema:
          type: integer
          minimum: 3
          maximum: 8
        required: false
      - in: query
        name: draw
        description: '`mixed` by default'
        schema:
          type: string
          enum:
          - mixed
          - swiss
        required: false
      - in: query
        name: seed
        description: The same seed gives the same draw
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: missed
        description: What a missed rotation scores; `worst` by default
        schema:
          type: string
          enum:
          - worst
          - par
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 2000000 bytes at most
        required: true
        content:
          text/csv:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          text/plain:
            schema:
              type: string
              format: binary
          application/vnd.ms-excel:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/vnd.oasis.opendocument.spreadsheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The tournament was created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/players/from-list:
    post:
      operationId: add_listed_entrants
      tags:
      - Lists
      summary: Enter a list in a tournament. An unknown name becomes a guest of the club
      description: |-
        A list that names some of the field is compared with it. Withdrawing or moving anyone needs confirmation, and the problem lists who is `new`, `cancelled` or `moved` to another group. Whoever withdrew stays withdrawn.

        Needs an admin's token.

        Its own problems: `unknown_layout`, `unknown_column`, `unknown_sheet`, `ambiguous_encoding`, `unsupported_format`, `unreadable_file`, `file_too_large`, `invalid_name`, `duplicate_player`, `field_too_large`, `tournament_finished`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: column
        description: 'In place of a guess, `HEADING` or `@C` for a column of names, or `HEADING=MEANING`.
          The meanings: `name`, `first-name`, `last-name`, `status`, `group`, `guest`, `active`, `aliases`,
          `ignore`'
        schema:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: headings
        description: Whether the file has headings, in place of a guess
        schema:
          type: boolean
        required: false
      - in: query
        name: sheet
        description: The workbook's sheet that holds the list
        schema:
          type: string
        required: false
      - in: query
        name: encoding
        description: Of a text file, in place of a guess
        schema:
          type: string
          enum:
          - utf-8
          - windows-1252
          - mac-roman
          - cp850
        required: false
      - in: query
        name: repeated
        description: What rows with one name are, in place of a question
        schema:
          type: string
          enum:
          - namesakes
          - once
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 2000000 bytes at most
        required: true
        content:
          text/csv:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          text/plain:
            schema:
              type: string
              format: binary
          application/vnd.ms-excel:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/vnd.oasis.opendocument.spreadsheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: They were entered
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/checked-in/from-list:
    post:
      operationId: check_in_list
      tags:
      - Lists
      summary: Mark a list of entrants as here. Once anyone has checked in, only they are drawn
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_layout`, `unknown_column`, `unknown_sheet`, `ambiguous_encoding`, `unsupported_format`, `unreadable_file`, `file_too_large`, `invalid_name`, `duplicate_player`, `unknown_player`, `not_entered`, `tournament_finished`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: column
        description: 'In place of a guess, `HEADING` or `@C` for a column of names, or `HEADING=MEANING`.
          The meanings: `name`, `first-name`, `last-name`, `status`, `group`, `guest`, `active`, `aliases`,
          `ignore`'
        schema:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: headings
        description: Whether the file has headings, in place of a guess
        schema:
          type: boolean
        required: false
      - in: query
        name: sheet
        description: The workbook's sheet that holds the list
        schema:
          type: string
        required: false
      - in: query
        name: encoding
        description: Of a text file, in place of a guess
        schema:
          type: string
          enum:
          - utf-8
          - windows-1252
          - mac-roman
          - cp850
        required: false
      - in: query
        name: repeated
        description: What rows with one name are, in place of a question
        schema:
          type: string
          enum:
          - namesakes
          - once
        required: false
      - in: query
        name: undo
        description: They are not here after all
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 2000000 bytes at most
        required: true
        content:
          text/csv:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          text/plain:
            schema:
              type: string
              format: binary
          application/vnd.ms-excel:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/vnd.oasis.opendocument.spreadsheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /seatings/from-list:
    post:
      operationId: seat_list
      tags:
      - Lists
      summary: Split a list of whoever came into tables, and start their sessions
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `unknown_layout`, `unknown_column`, `unknown_sheet`, `ambiguous_encoding`, `unsupported_format`, `unreadable_file`, `file_too_large`, `invalid_name`, `duplicate_player`, `field_too_large`, `table_size`, `invalid_setting`, `nothing_drawn`, `table_started`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: column
        description: 'In place of a guess, `HEADING` or `@C` for a column of names, or `HEADING=MEANING`.
          The meanings: `name`, `first-name`, `last-name`, `status`, `group`, `guest`, `active`, `aliases`,
          `ignore`'
        schema:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: headings
        description: Whether the file has headings, in place of a guess
        schema:
          type: boolean
        required: false
      - in: query
        name: sheet
        description: The workbook's sheet that holds the list
        schema:
          type: string
        required: false
      - in: query
        name: encoding
        description: Of a text file, in place of a guess
        schema:
          type: string
          enum:
          - utf-8
          - windows-1252
          - mac-roman
          - cp850
        required: false
      - in: query
        name: repeated
        description: What rows with one name are, in place of a question
        schema:
          type: string
          enum:
          - namesakes
          - once
        required: false
      - in: query
        name: redraw
        description: Replace the last seating, in which nothing was played yet
        schema:
          type: boolean
        required: false
      - in: query
        name: different
        description: Replace it with other seats, changing the seed if need be
        schema:
          type: boolean
        required: false
      - in: query
        name: planned_rounds
        description: 4 by default; `each` is one for each player
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: string
            enum:
            - each
        required: false
      - in: query
        name: until
        description: Play until someone has so many points
        schema:
          type: integer
          minimum: 1
          maximum: 5000
        required: false
      - in: query
        name: date
        description: Its night, if not tonight
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: friendly
        description: A friendly session counts nowhere
        schema:
          type: boolean
        required: false
      - in: query
        name: table_size
        description: The fewest tables of at most so many; 4 by default
        schema:
          type: integer
          minimum: 3
          maximum: 8
        required: false
      - in: query
        name: tables
        description: Exactly so many tables, instead of a size
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: seed
        description: The same seed gives the same draw
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: by_division
        description: Seat the divisions of that night's league apart
        schema:
          type: boolean
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 2000000 bytes at most
        required: true
        content:
          text/csv:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          text/plain:
            schema:
              type: string
              format: binary
          application/vnd.ms-excel:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/vnd.oasis.opendocument.spreadsheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The sessions were started
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /nights:
    get:
      operationId: list_nights
      tags:
      - Nights
      summary: List the nights that were played
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: newest_first
        description: Instead of played order
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NightSummaryList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /nights/tonight:
    get:
      operationId: show_tonight
      tags:
      - Nights
      summary: Show tonight's tables and standings, by the club's clock
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /nights/{date}:
    get:
      operationId: show_night
      tags:
      - Nights
      summary: Show one night's tables and standings
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: date
        schema:
          type: string
          format: date
        example: '2026-03-14'
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /status:
    get:
      operationId: show_status
      tags:
      - Nights
      summary: Show the tables in the room, and what needs an organiser's attention
      description: Needs a scorer's or an admin's token.
      security:
      - token:
        - scorer
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClubStatus'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players:
    get:
      operationId: list_players
      tags:
      - Players
      summary: List the players in alphabetical order
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: name
        description: Any part of a name or an alias
        schema:
          type: string
        required: false
      - in: query
        name: guest
        description: Only guests, or only members
        schema:
          type: boolean
        required: false
      - in: query
        name: active
        description: Only the active, or only the inactive
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: add_player
      tags:
      - Players
      summary: Add a player
      description: |-
        A name that looks like a slip for another player's needs confirmation.

        Needs a scorer's or an admin's token.

        Its own problems: `name_taken`, `invalid_name`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayerBody'
            examples:
              a_member:
                summary: A member
                value:
                  name: Ana
              a_guest:
                summary: A guest
                value:
                  name: Sam
                  guest: true
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The player was added
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players/{player_id}:
    get:
      operationId: show_player
      tags:
      - Players
      summary: Show a player, with their league, rating, form, figures and head-to-head
      description: |-
        A merged duplicate's id leads to the player who was kept.

        Public, unless the club is private: then any token will do.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: league
        description: Give their side of this league, in place of the current one
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            enum:
            - current
        required: false
      - in: query
        name: history
        description: With `false`, `rating_history` and `head_to_head` are left empty
        schema:
          type: boolean
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    patch:
      operationId: edit_player
      tags:
      - Players
      summary: Rename a player, mark them as a guest or inactive, or change their aliases
      description: |-
        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`, `unknown_alias`, `player_anonymised`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChangesBody'
            examples:
              rename:
                summary: Rename
                value:
                  name: Ana D.
              a_guest_joins_the_club:
                summary: A guest joins the club
                value:
                  guest: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: delete_player
      tags:
      - Players
      summary: Delete a player who has no result, with their entries and unplayed seats
      description: |-
        Needs an admin's token.

        Its own problems: `has_results`, `still_seated`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players/{player_id}/merge:
    post:
      operationId: merge_player
      tags:
      - Players
      summary: Merge this duplicate into the right player, as if the name had always been typed rightly
      description: |-
        Needs an admin's token.

        Its own problems: `merge_refused`, `unknown_player`, `player_anonymised`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MergeBody'
            examples:
              into_player_5:
                summary: Into player 5
                value:
                  into: 5
      responses:
        '200':
          description: The player who was kept
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players/{player_id}/unmerge:
    post:
      operationId: unmerge_player
      tags:
      - Players
      summary: Give a merged duplicate back its own sessions and names
      description: |-
        Needs an admin's token.

        Its own problems: `not_merged`, `merge_refused`, `name_taken`, `player_anonymised`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players/{player_id}/anonymise:
    post:
      operationId: anonymise_player
      tags:
      - Players
      summary: Remove a player's name for good
      description: |-
        It always needs confirmation. Their results stay. Texts that may be about someone else are listed as `mentions` in a second question, and are left unless its `answer` is `clear`.

        Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
            examples:
              confirmed:
                summary: Confirmed
                value:
                  confirm: true
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /standings:
    get:
      operationId: show_standings
      tags:
      - Tables
      summary: Show the standings of all time, or of one league, tournament, night or date range
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_scope`, `invalid_dates`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: league
        description: Of this league, or of the one that the home page shows
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            enum:
            - current
        required: false
      - in: query
        name: tournament
        description: Of this tournament
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: group
        description: Of this group of the league or the tournament
        schema:
          type: string
        required: false
      - in: query
        name: by_night
        description: With each night of the league
        schema:
          type: boolean
        required: false
      - in: query
        name: tonight
        description: Of tonight only
        schema:
          type: boolean
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included. A league is given as it stood
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: date
        description: Of this night only
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /standings.csv:
    get:
      operationId: download_standings
      tags:
      - Tables
      summary: Download the whole standings as CSV
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_scope`, `invalid_dates`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: delimiter
        description: A semicolon brings decimal commas
        schema:
          type: string
          default: ','
          enum:
          - ','
          - ;
          - tab
        required: false
      - in: query
        name: bom
        description: Add the mark without which Excel garbles accents
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: league
        description: Of this league, or of the one that the home page shows
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            enum:
            - current
        required: false
      - in: query
        name: tournament
        description: Of this tournament
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: group
        description: Of this group of the league or the tournament
        schema:
          type: string
        required: false
      - in: query
        name: by_night
        description: With each night of the league
        schema:
          type: boolean
        required: false
      - in: query
        name: tonight
        description: Of tonight only
        schema:
          type: boolean
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included. A league is given as it stood
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: date
        description: Of this night only
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/csv:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /standings/teams:
    get:
      operationId: show_team_standings
      tags:
      - Tables
      summary: Show the table of a league's or a tournament's teams, which are its groups
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_scope`, `invalid_dates`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: league
        description: Of this league
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            enum:
            - current
        required: false
      - in: query
        name: tournament
        description: Of this tournament
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: to
        description: As the league stood after this night
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TeamStandings'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /ratings:
    get:
      operationId: list_ratings
      tags:
      - Tables
      summary: List everyone's rating, the strongest first, and provisional ones after the others
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: to
        description: As they stood after this night
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: provisional
        description: Only provisional ratings, or only established ones
        schema:
          type: boolean
        required: false
      - in: query
        name: guest
        description: Only guests, or only members
        schema:
          type: boolean
        required: false
      - in: query
        name: active
        description: Only the active, or only the inactive
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /predictions:
    get:
      operationId: predict
      tags:
      - Tables
      summary: Show each player's expected points, and chance of winning, at a table of these players
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `table_size`, `unknown_player`, `duplicate_player`, `invalid_length`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: player
        description: Once for each player
        schema:
          type: array
          minItems: 3
          maxItems: 8
          items:
            type: integer
            minimum: 1
            maximum: 9007199254740991
        required: true
        explode: true
        style: form
      - in: query
        name: rounds
        description: Over so many rounds
        schema:
          type: integer
          default: 4
          minimum: 1
          maximum: 200
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PredictionList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /records:
    get:
      operationId: list_records
      tags:
      - Tables
      summary: 'List the club''s records: best session, most wins and so on'
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecordList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/rounds:
    post:
      operationId: record_round
      tags:
      - Rounds
      summary: Record a session's next round
      description: |-
        With `number` a retry is safe: if that round is there with the same points, the answer is 200 and nothing is stored. Other points, or a gap, are `round_conflict`. Without `number`, the same points twice within two minutes need confirmation. `dry_run` only validates.

        Needs a scorer's or an admin's token.

        The key of this session's table link will do as the token.

        Its own problems: `wrong_total`, `impossible_totals`, `invalid_score`, `blank_score`, `rest_twice`, `table_size`, `unknown_player`, `duplicate_player`, `invalid_entry`, `session_closed`, `missing_cards`, `duplicate_card`, `card_not_in_deck`, `unknown_card`, `ambiguous_card`, `uneven_pile`, `papayoo_needed`, `unknown_suit`, `round_conflict`, `revoke`, `trick_count`, `trick_size`, `too_many_rounds`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundBody'
            examples:
              totals:
                summary: Totals
                value:
                  number: 1
                  scores:
                  - 62
                  - 0
                  - 148
                  - 40
              cards_and_the_rest:
                summary: Cards and the rest
                value:
                  scores:
                  - 62
                  - rest
                  - - P20
                    - papayoo
                  - 0
              in_another_order:
                summary: In another order
                value:
                  players:
                  - 4
                  - 1
                  - 2
                  - 3
                  scores:
                  - 12
                  - 100
                  - 38
                  - 100
              a_log_of_tricks:
                summary: A log of tricks
                value:
                  tricks:
                  - - 8S
                    - 7S
                    - 6S
                    - 5S
                  - - 4S
                    - 3S
                    - 2S
                    - 1S
                  - - 8H
                    - 7H
                    - 6H
                    - 5H
                  - - 4H
                    - 3H
                    - 2H
                    - 1H
                  - - 8D
                    - 7D
                    - 6D
                    - 5D
                  - - 4D
                    - 3D
                    - 2D
                    - 1D
                  - - 8C
                    - 7C
                    - 6C
                    - 5C
                  - - 4C
                    - 3C
                    - 2C
                    - 1C
                  - - P20
                    - P19
                    - P18
                    - P17
                  - - P16
                    - P15
                    - P14
                    - P13
                  - - P12
                    - P11
                    - P10
                    - P9
                  - - P8
                    - P7
                    - P6
                    - P5
                  - - P4
                    - P3
                    - P2
                    - P1
                  - - 10S
                    - 9S
                    - 10H
                    - 9H
                  - - 10D
                    - 9D
                    - 10C
                    - 9C
                  papayoo: hearts
                  dealer: 1
              annulled:
                summary: Annulled
                value:
                  annulled: true
      responses:
        '200':
          description: 'Nothing was stored: a retry, or a dry run'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The round was stored
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/rounds/{round_number}:
    put:
      operationId: correct_round
      tags:
      - Rounds
      summary: Correct or annul a round
      description: |-
        What is left out stays as it was, other players' scores too. Standings and ratings then stand as if it had been entered rightly.

        Needs a scorer's token while the session is open; otherwise an admin's.

        Its own problems: `wrong_total`, `impossible_totals`, `invalid_score`, `blank_score`, `rest_twice`, `table_size`, `unknown_player`, `duplicate_player`, `invalid_entry`, `session_closed`, `missing_cards`, `duplicate_card`, `card_not_in_deck`, `unknown_card`, `ambiguous_card`, `uneven_pile`, `papayoo_needed`, `unknown_suit`, `round_conflict`, `revoke`, `trick_count`, `trick_size`, `totals_only`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: round_number
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CorrectionBody'
            examples:
              all_scores:
                summary: All scores
                value:
                  scores:
                  - 60
                  - 2
                  - 148
                  - 40
                  reason: Payoo 2 was in the wrong pile
              two_scores:
                summary: Two scores
                value:
                  players:
                  - 1
                  - 2
                  scores:
                  - 42
                  - 20
              annul_it:
                summary: Annul it
                value:
                  annulled: true
                  reason: a card was found on the floor
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: undo_round
      tags:
      - Rounds
      summary: Remove a session's last round, and reopen the session if it was finished
      description: |-
        Needs a scorer's token while the session is open, or just after that round; otherwise an admin's.

        The key of this session's table link will do as the token.

        Its own problems: `round_conflict`, `session_closed`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: round_number
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/totals:
    post:
      operationId: record_totals
      tags:
      - Rounds
      summary: Finish a session with its paper sheet's bottom line, which includes what is recorded
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `wrong_total`, `impossible_totals`, `invalid_score`, `blank_score`, `rest_twice`, `table_size`, `unknown_player`, `duplicate_player`, `invalid_entry`, `session_closed`, `rounds_needed`, `round_conflict`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TotalsBody'
            examples:
              four_rounds:
                summary: Four rounds
                value:
                  scores:
                  - 123
                  - 163
                  - 467
                  - 247
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The totals were stored, and the session is finished
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    put:
      operationId: correct_totals
      tags:
      - Rounds
      summary: Correct the bottom line of a session that has a line of totals
      description: |-
        Needs an admin's token.

        Its own problems: `wrong_total`, `impossible_totals`, `invalid_score`, `blank_score`, `rest_twice`, `table_size`, `unknown_player`, `duplicate_player`, `invalid_entry`, `session_closed`, `rounds_needed`, `round_needed`, `round_conflict`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TotalsCorrectionBody'
            examples:
              two_totals:
                summary: Two totals
                value:
                  players:
                  - 1
                  - 2
                  scores:
                  - 133
                  - 153
                  reason: a bad sum
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: undo_totals
      tags:
      - Rounds
      summary: Remove a session's final totals, and reopen it
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /seatings:
    post:
      operationId: seat_night
      tags:
      - Seatings
      summary: Split whoever came into tables, and start their sessions
      description: |-
        It avoids pairs who have met tonight, and then those who met recently.

        Needs a scorer's or an admin's token.

        Its own problems: `table_size`, `unknown_player`, `duplicate_player`, `invalid_setting`, `nothing_drawn`, `table_started`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NightBody'
            examples:
              seven_at_tables_of_four:
                summary: Seven at tables of four
                value:
                  players:
                  - 1
                  - 2
                  - 3
                  - 4
                  - 5
                  - 6
                  - 7
                  table_size: 4
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The sessions were started
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /seatings/cancel:
    post:
      operationId: cancel_seating
      tags:
      - Seatings
      summary: Take back a club night's latest seating, if nothing was played in it
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `nothing_drawn`, `table_started`, `has_penalty`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CancelBody'
            examples:
              the_latest:
                summary: The latest
                value: {}
      responses:
        '200':
          description: The seats that were taken back
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /seatings/latest:
    get:
      operationId: show_latest_seating
      tags:
      - Seatings
      summary: Show the latest seating, of a club night or of a tournament
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /seatings/latest/sheets:
    get:
      operationId: print_latest_seating
      tags:
      - Seatings
      summary: Get the latest seating's sheets to print
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/html:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/sheet:
    get:
      operationId: print_session
      tags:
      - Seatings
      summary: Get one table's sheet to print
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/html:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /schedule:
    get:
      operationId: plan_schedule
      tags:
      - Seatings
      summary: Plan a numbered schedule for a whole event
      description: |-
        It stores nothing, but takes up to a few seconds, which is why it is for admins.

        Needs an admin's token.

        Its own problems: `table_size`, `field_too_large`, `rotation_count`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: players
        description: How many
        schema:
          type: integer
          minimum: 3
          maximum: 500
        required: true
      - in: query
        name: table_size
        description: The fewest tables of at most so many; 4 by default
        schema:
          type: integer
          minimum: 3
          maximum: 8
        required: false
      - in: query
        name: rotations
        description: 4 by default
        schema:
          type: integer
          minimum: 1
          maximum: 50
        required: false
      - in: query
        name: seed
        description: The same seed gives the same draw
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/rotations:
    get:
      operationId: list_rotations
      tags:
      - Seatings
      summary: Show every rotation drawn so far
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: draw_rotation
      tags:
      - Seatings
      summary: Draw the next rotation or knockout stage, once every table is in
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `tables_out`, `no_rotation_left`, `draw_impossible`, `table_size`, `nothing_drawn`, `table_started`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawBody'
            examples:
              the_next:
                summary: The next
                value: {}
              the_latest_again:
                summary: The latest again
                value:
                  redraw: true
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The rotation was drawn
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/cancel:
    post:
      operationId: cancel_draw
      tags:
      - Seatings
      summary: Take back the latest draw, or the final, if nothing was played in it
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `nothing_drawn`, `table_started`, `has_penalty`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/final:
    post:
      operationId: draw_final
      tags:
      - Seatings
      summary: Seat the best players at one last table, which decides the top places
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `tables_out`, `no_rotation_left`, `draw_impossible`, `table_size`, `nothing_drawn`, `table_started`, `invalid_length`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FinalBody'
            examples:
              the_best_four:
                summary: The best four
                value:
                  top: 4
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The final was seated
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/knockout:
    post:
      operationId: draw_knockout
      tags:
      - Seatings
      summary: Seat the best players in a snake. Each later draw seats those who go through
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `tables_out`, `no_rotation_left`, `draw_impossible`, `table_size`, `nothing_drawn`, `table_started`, `invalid_length`, `invalid_setting`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KnockoutBody'
            examples:
              semi_finals:
                summary: Semi-finals
                value:
                  top: 8
                  advance: 2
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: Its first stage was seated
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/move:
    post:
      operationId: move_entrant
      tags:
      - Seatings
      summary: Move a player to a table that has not begun, or seat a late entry there
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `not_entered`, `unknown_player`, `nothing_drawn`, `table_started`, `table_size`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveBody'
            examples:
              to_table_3:
                summary: To table 3
                value:
                  player: 4
                  table: 3
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/swap:
    post:
      operationId: swap_entrants
      tags:
      - Seatings
      summary: Let two players take each other's seats, before their tables begin
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `not_entered`, `unknown_player`, `nothing_drawn`, `table_started`, `not_seated`, `duplicate_player`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatSwapBody'
            examples:
              two_players:
                summary: Two players
                value:
                  players:
                  - 1
                  - 4
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seating'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/sheets:
    get:
      operationId: print_rotation
      tags:
      - Seatings
      summary: 'Get a rotation''s sheets to print: a find-your-table list, and a score sheet a table'
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: rotation
        description: Of this rotation, if not the latest
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/html:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/leave:
    post:
      operationId: leave_session
      tags:
      - Seats
      summary: Play on without someone, who stays on the sheet
      description: |-
        A table with no round recorded is asked about: send its `totals` so far, or `confirm` that it has played nothing.

        Needs a scorer's token while the session is open, except in a final or a knockout; otherwise an admin's.

        Its own problems: `table_size`, `unknown_player`, `duplicate_player`, `session_closed`, `no_rounds`, `wrong_total`, `invalid_score`, `round_conflict`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeaveBody'
            examples:
              one_player:
                summary: One player
                value:
                  players:
                  - 4
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/join:
    post:
      operationId: join_session
      tags:
      - Seats
      summary: Seat a latecomer, or someone who comes back. It asks as `leave` does
      description: |-
        Needs a scorer's token while the session is open, except in a final or a knockout; otherwise an admin's.

        Its own problems: `table_size`, `unknown_player`, `duplicate_player`, `session_closed`, `no_rounds`, `wrong_total`, `invalid_score`, `round_conflict`, `not_entered`, `already_seated`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinBody'
            examples:
              next_to_player_2:
                summary: Next to player 2
                value:
                  players:
                  - 5
                  after: 2
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/take-back:
    post:
      operationId: take_back_change
      tags:
      - Seats
      summary: Take back the changes of players since the last round
      description: |-
        Needs a scorer's token except in a final or a knockout; otherwise an admin's.

        Its own problems: `nothing_to_undo`, `session_closed`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/swap:
    post:
      operationId: swap_scores
      tags:
      - Seats
      summary: Exchange two players' scores, which were in each other's columns
      description: |-
        Needs a scorer's token while the session is open; otherwise an admin's.

        Its own problems: `unknown_player`, `duplicate_player`, `session_closed`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SwapBody'
            examples:
              throughout:
                summary: Throughout
                value:
                  players:
                  - 1
                  - 2
              in_one_round:
                summary: In one round
                value:
                  players:
                  - 1
                  - 2
                  round: 1
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/replace:
    post:
      operationId: replace_player
      tags:
      - Seats
      summary: Give a seat and its scores to the person who really sat there
      description: |-
        Needs a scorer's token while the session is open, except in a final or a knockout; otherwise an admin's.

        Its own problems: `unknown_player`, `duplicate_player`, `session_closed`, `not_entered`, `already_seated`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplaceBody'
            examples:
              a_namesake:
                summary: A namesake
                value:
                  wrong: 4
                  right: 5
                  reason: the other Marie
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/penalties:
    post:
      operationId: give_penalty
      tags:
      - Seats
      summary: Give a penalty. It counts outside the 250, and not in ratings
      description: |-
        Needs an admin's token.

        Its own problems: `invalid_penalty`, `unknown_player`, `session_closed`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PenaltyBody'
            examples:
              a_revoke:
                summary: A revoke
                value:
                  player_id: 2
                  points: 20
                  reason: revoke in round 3
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The penalty was given
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/penalties/{penalty_id}:
    delete:
      operationId: cancel_penalty
      tags:
      - Seats
      summary: Cancel a penalty
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: penalty_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: reason
        description: Why, for the history
        schema:
          type: string
          maxLength: 500
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /health:
    get:
      operationId: check_health
      tags:
      - Service
      summary: Check that the server runs, and that its database answers
      description: Open to anyone, even in a private club.
      security: []
      parameters:
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /openapi.yaml:
    get:
      operationId: download_spec
      tags:
      - Service
      summary: Download this document
      description: Open to anyone, even in a private club.
      security: []
      parameters:
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/yaml:
              schema:
                type: string
                format: binary
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /docs:
    get:
      operationId: browse_docs
      tags:
      - Service
      summary: Browse and try this API. The page needs no internet
      description: Open to anyone, even in a private club.
      security: []
      parameters:
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            text/html:
              schema:
                type: string
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions:
    get:
      operationId: list_sessions
      tags:
      - Sessions
      summary: List sessions in played order
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `unknown_player`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: date
        description: Of this night only
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: player
        description: Of this player only
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: tournament
        description: Of this tournament only
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: league
        description: Only those that this league counts
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            enum:
            - current
        required: false
      - in: query
        name: status
        description: In this state only
        schema:
          type: string
          enum:
          - planned
          - open
          - finished
          - void
        required: false
      - in: query
        name: newest_first
        description: Instead of played order
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: start_session
      tags:
      - Sessions
      summary: Seat players clockwise, and start their session. A new name makes a new player
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `table_size`, `duplicate_player`, `unknown_player`, `invalid_length`, `invalid_name`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSessionBody'
            examples:
              four_rounds:
                summary: Four rounds
                value:
                  players:
                  - 1
                  - 2
                  - 3
                  - 4
                  planned_rounds: 4
              to_a_threshold:
                summary: To a threshold
                value:
                  players:
                  - Ana
                  - Ben
                  - 3
                  until: 500
                  friendly: true
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The session was started
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/live:
    get:
      operationId: list_live_sessions
      tags:
      - Sessions
      summary: List the sessions being played now
      description: |-
        They are the open ones that were touched in the last 8 hours, and the tables drawn for tonight.

        Public, unless the club is private: then any token will do.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}:
    get:
      operationId: show_session
      tags:
      - Sessions
      summary: Show a session's score sheet
      description: |-
        Public, unless the club is private: then any token will do.

        The key of this session's table link will do as the token.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    patch:
      operationId: edit_session
      tags:
      - Sessions
      summary: Change a session's date, length or friendly mark
      description: |-
        Needs an admin's token.

        Its own problems: `invalid_length`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionChangesBody'
            examples:
              another_night:
                summary: Another night
                value:
                  date: '2026-03-13'
                  reason: typed up the next day
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/finish:
    post:
      operationId: finish_session
      tags:
      - Sessions
      summary: End a session early. It gives its win if at least half was played
      description: |-
        Needs a scorer's token while the session is open; otherwise an admin's.

        Its own problems: `no_rounds`, `session_closed`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonBody'
            examples:
              with_a_reason:
                summary: With a reason
                value:
                  reason: the hall closed
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/reopen:
    post:
      operationId: reopen_session
      tags:
      - Sessions
      summary: Let a finished session play on, or a void one count again
      description: |-
        Needs an admin's token.

        Its own problems: `already_seated`, `table_size`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonBody'
            examples:
              with_a_reason:
                summary: With a reason
                value:
                  reason: finished by mistake
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/void:
    post:
      operationId: void_session
      tags:
      - Sessions
      summary: Keep a session on record, but count it nowhere
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonBody'
            examples:
              with_a_reason:
                summary: With a reason
                value:
                  reason: entered twice
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/move:
    post:
      operationId: move_session
      tags:
      - Sessions
      summary: Change a game's place in its night, which the ratings follow. Lists that night in order
      description: |-
        Needs an admin's token.

        Its own problems: `other_night`, `same_game`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrderBody'
            examples:
              last_of_its_night:
                summary: Last of its night
                value:
                  reason: it was typed first
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionList'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sync:
    get:
      operationId: show_identity
      tags:
      - Sync
      summary: Say which club this is a copy of, and whether it has changed
      description: |-
        The answer sets a cookie, without which a body of over 9 MB is refused.

        Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Identity'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: sync_with_copy
      tags:
      - Sync
      summary: Bring in what was done on another copy. Its backup or its excerpt is the body
      description: |-
        Needs an admin's token.

        Its own problems: `other_club`, `invalid_records`, `outdated_excerpt`, `not_a_backup`, `damaged_backup`, `newer_backup`, `file_too_large`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 268435456 bytes at most
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/gzip:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Synced'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sync/copy:
    get:
      operationId: download_copy
      tags:
      - Sync
      summary: Download what another copy needs to sync with this one
      description: |-
        It is a gzipped backup with no access and no derived results, so do not keep it as a backup.

        Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/gzip:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sync/digests:
    get:
      operationId: download_digests
      tags:
      - Sync
      summary: Download 4 bytes for each of the club's 4,096 parts, to tell which differ in another copy
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sync/excerpt:
    get:
      operationId: download_excerpt
      tags:
      - Sync
      summary: Download some parts, for a copy of the same release that agrees on all the others
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: part
        description: Which to send
        schema:
          type: array
          minItems: 0
          maxItems: 500
          items:
            type: integer
            minimum: 0
            maximum: 4095
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/gzip:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions/{session_id}/link:
    post:
      operationId: issue_table_link
      tags:
      - Pages
      summary: Get the link that scores this session's table from a phone
      description: |-
        It stays the same while it works, and lapses half an hour after the session ends.

        Needs a scorer's or an admin's token.

        Its own problems: `session_closed`.
      security:
      - token:
        - scorer
      parameters:
      - in: path
        name: session_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkBody'
            examples:
              replace_one_that_leaked:
                summary: Replace one that leaked
                value:
                  renew: true
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableLink'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /curtain:
    get:
      operationId: show_curtain
      tags:
      - Pages
      summary: Say whether results are hidden until the prizes. A scorer's or admin's token sees them
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Curtain'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    put:
      operationId: edit_curtain
      tags:
      - Pages
      summary: Hide the results of tonight, or of the tournament that it ends, or show them
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CurtainBody'
            examples:
              before_the_prizes:
                summary: Before the prizes
                value:
                  hidden: true
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Curtain'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /curtain/reveal:
    post:
      operationId: reveal_place
      tags:
      - Pages
      summary: Show the podium's next place, from the third up. With the first, the standings come back
      description: |-
        Needs an admin's token.

        Its own problems: `no_podium`, `invalid_scope`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: tournament
        description: The podium of this tournament
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: tonight
        description: The podium of tonight's games outside any tournament
        schema:
          type: boolean
        required: false
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Curtain'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /timer:
    get:
      operationId: show_timer
      tags:
      - Timer
      summary: Show tonight's clock
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timer'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /timer/start:
    post:
      operationId: start_timer
      tags:
      - Timer
      summary: Start the clock afresh
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `invalid_setting`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MinutesBody'
            examples:
              a_rotation:
                summary: A rotation
                value:
                  minutes: 45
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timer'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /timer/add:
    post:
      operationId: add_to_timer
      tags:
      - Timer
      summary: Add minutes to the clock
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `invalid_setting`, `no_timer`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MinutesBody'
            examples:
              a_little_longer:
                summary: A little longer
                value:
                  minutes: 5
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timer'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /timer/pause:
    post:
      operationId: pause_timer
      tags:
      - Timer
      summary: Pause the clock
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `no_timer`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timer'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /timer/resume:
    post:
      operationId: resume_timer
      tags:
      - Timer
      summary: Let a paused clock run on
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `no_timer`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timer'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /timer/stop:
    post:
      operationId: stop_timer
      tags:
      - Timer
      summary: Take the clock away
      description: Needs a scorer's or an admin's token.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timer'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tokens:
    get:
      operationId: list_tokens
      tags:
      - Tokens
      summary: List the tokens, revoked ones too, without their secrets
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: create_token
      tags:
      - Tokens
      summary: Create a token. Its secret is in this answer, and nowhere else
      description: |-
        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTokenBody'
            examples:
              for_a_tablet:
                summary: For a tablet
                value:
                  name: Table 1 tablet
                  role: scorer
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The token was created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tokens/{token_id}:
    delete:
      operationId: revoke_token
      tags:
      - Tokens
      summary: Revoke a token, at once and for good
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: token_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /invitations:
    post:
      operationId: invite
      tags:
      - Tokens
      summary: Make a link that signs one browser in to the pages, once, within seven days
      description: |-
        It acts for a token of that name. If that token exists with that role, the link replaces its unused one.

        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTokenBody'
            examples:
              for_a_volunteer:
                summary: For a volunteer
                value:
                  name: Odile
                  role: scorer
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invitation'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The link was made
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invitation'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments:
    get:
      operationId: list_tournaments
      tags:
      - Tournaments
      summary: List the tournaments, in the order in which they were created
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: finished
        description: Only those that are over, or only the others
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: create_tournament
      tags:
      - Tournaments
      summary: Create a tournament
      description: |-
        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`, `invalid_setting`, `invalid_length`, `table_size`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournamentBody'
            examples:
              an_open:
                summary: An open
                value:
                  name: Open
                  rotations: 5
                  rounds: 4
                  table_size: 5
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: The tournament was created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}:
    get:
      operationId: show_tournament
      tags:
      - Tournaments
      summary: 'Show a tournament: its field, its rotations, and which tables are still out'
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    patch:
      operationId: edit_tournament
      tags:
      - Tournaments
      summary: Change a tournament's name, format or rules. Drawn tables keep their seats
      description: |-
        Needs an admin's token.

        Its own problems: `name_taken`, `invalid_name`, `invalid_setting`, `invalid_length`, `table_size`, `tournament_finished`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentChangesBody'
            examples:
              one_rotation_fewer:
                summary: One rotation fewer
                value:
                  rotations: 4
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: delete_tournament
      tags:
      - Tournaments
      summary: Delete a tournament in which nothing was played
      description: |-
        Needs an admin's token.

        Its own problems: `has_results`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/finish:
    post:
      operationId: finish_tournament
      tags:
      - Tournaments
      summary: End a tournament
      description: |-
        Cutting it short needs confirmation, and ends its tables as they stand.

        Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/reopen:
    post:
      operationId: reopen_tournament
      tags:
      - Tournaments
      summary: Undo the finish. The tables that it cut short are out again
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/players:
    get:
      operationId: list_entrants
      tags:
      - Tournaments
      summary: List the field in order of entry
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrantList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    post:
      operationId: add_entrants
      tags:
      - Tournaments
      summary: Enter players, also late or again
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `invalid_name`, `field_too_large`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EntriesBody'
            examples:
              two_members_and_a_visitor:
                summary: Two members and a visitor
                value:
                  players:
                  - 1
                  - 2
                  - Sam
      responses:
        '200':
          description: 'A dry run: this would be the outcome'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: They were entered
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/players/{player_id}:
    delete:
      operationId: withdraw_entrant
      tags:
      - Tournaments
      summary: Withdraw a player from later draws, and from a table that has not begun
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    patch:
      operationId: pin_entrant
      tags:
      - Tournaments
      summary: Keep a player at one table in later draws
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `not_entered`, `invalid_setting`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PinBody'
            examples:
              stay_at_table_1:
                summary: Stay at table 1
                value:
                  pinned_table: 1
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/players/{player_id}/disqualified:
    put:
      operationId: disqualify_entrant
      tags:
      - Tournaments
      summary: 'Disqualify a player: they lose their rank, and are left out of later draws'
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: reinstate_entrant
      tags:
      - Tournaments
      summary: Undo a disqualification
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/players/{player_id}/checked-in:
    put:
      operationId: check_in_entrant
      tags:
      - Tournaments
      summary: Mark a player as here. Once anyone has checked in, only they are drawn
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: undo_check_in
      tags:
      - Tournaments
      summary: Mark a player as not here after all
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/players/{player_id}/apart/{other_id}:
    put:
      operationId: keep_apart
      tags:
      - Tournaments
      summary: Keep two players at different tables in later draws
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: other_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Body'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: let_meet
      tags:
      - Tournaments
      summary: Let two players be drawn together again
      description: |-
        Needs an admin's token.

        Its own problems: `tournament_finished`, `unknown_player`, `duplicate_player`, `not_entered`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: player_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: path
        name: other_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /tournaments/{tournament_id}/groups:
    post:
      operationId: edit_group
      tags:
      - Tournaments
      summary: Put entrants in a group or take them out, or keep a group apart in later draws
      description: |-
        Needs an admin's token.

        Its own problems: `unknown_player`, `not_entered`, `duplicate_player`, `invalid_name`.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: tournament_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GroupBody'
            examples:
              two_juniors:
                summary: Two juniors
                value:
                  group: Juniors
                  players:
                  - 1
                  - 2
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /imports:
    post:
      operationId: import_sheet
      tags:
      - Spreadsheets
      summary: Import a CSV, TSV, XLSX, ODS, XLS or BG Stats file, sent as the body
      description: |-
        Sessions that the club already has are not added again. A `faulty_sheet` problem lists the faults, by line, under `faults`; reading stops after 200, and `more` is then true. Each `ambiguous_` problem but `ambiguous_dates` names the parameter that settles it, as `option`, and shows under `choices` what each of its values would give.

        Needs an admin's token.

        Its own problems: `faulty_sheet`, `ambiguous_dates`, `date_needed`, `unknown_layout`, `invalid_setting`, `unsupported_format`, `unreadable_file`, `file_too_large`, `ambiguous_encoding`, `unknown_column`, `unknown_player`, `duplicate_player`, `name_taken`, `invalid_name`, `ambiguous_totals`, `ambiguous_zeros`, `ambiguous_years`, `ambiguous_columns`, `ambiguous_players`.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: file
        description: The file's name, for the history
        schema:
          type: string
          default: upload
        required: false
      - in: query
        name: date
        description: The date of scores that have none in the file
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: day_first
        description: Whether 07/03/2025 is 7 March, if the file does not tell
        schema:
          type: boolean
        required: false
      - in: query
        name: annul_faulty
        description: Annul the rounds that break the rules, and take the rest
        schema:
          type: boolean
        required: false
      - in: query
        name: add_differing
        description: Also add sessions that are nearly the same as stored ones
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: layout
        description: How the scores are laid out, in place of a guess
        schema:
          type: string
          enum:
          - long
          - wide
          - pad
          - seats
        required: false
      - in: query
        name: column
        description: '`HEADING=MEANING`, or `@C=MEANING` for column C, in place of a guess. The meanings:
          `date`, `session`, `table`, `round`, `rounds`, `player`, `first-name`, `points`, `player-points`,
          `round-points`, `total`, `ignore`'
        schema:
          type: array
          minItems: 0
          maxItems: 1000
          items:
            type: string
            pattern: .=(date|session|table|round|rounds|player|first-name|points|player-points|round-points|total|ignore)$
        required: false
        explode: true
        style: form
      - in: query
        name: running_totals
        description: Whether the scores are running totals, in place of a guess
        schema:
          type: boolean
        required: false
      - in: query
        name: season_totals
        description: Whether final totals include the earlier sessions, where that is in doubt
        schema:
          type: boolean
        required: false
      - in: query
        name: zero_is_absent
        description: Whether a player with 0 for a whole game, of three rounds or more, was absent
        schema:
          type: boolean
        required: false
      - in: query
        name: year_first
        description: Whether 25-03-14 is in 2025
        schema:
          type: boolean
        required: false
      - in: query
        name: read_columns
        description: One of the `choices` of an `ambiguous_columns` problem
        schema:
          type: string
        required: false
      - in: query
        name: repeated
        description: What BG Stats players with one name are
        schema:
          type: string
          enum:
          - namesakes
          - once
        required: false
      - in: query
        name: encoding
        description: Of a text file, in place of a guess
        schema:
          type: string
          enum:
          - utf-8
          - windows-1252
          - mac-roman
          - cp850
        required: false
      - in: query
        name: same_player
        description: '`NAME=PLAYER`: a new name in the file is that player, and becomes an alias'
        schema:
          type: array
          minItems: 0
          maxItems: 1000
          items:
            type: string
            pattern: .=.
        required: false
        explode: true
        style: form
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        description: The file itself, of 8388608 bytes at most
        required: true
        content:
          text/csv:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          text/plain:
            schema:
              type: string
              format: binary
          application/vnd.ms-excel:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/vnd.oasis.opendocument.spreadsheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: The file held nothing new
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Imported'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '201':
          description: What was new in the file was added
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Imported'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    get:
      operationId: list_imports
      tags:
      - Spreadsheets
      summary: List the imports that have not been undone, oldest first
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: query
        name: limit
        description: Items on a page
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Items to skip
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 1000000000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PastImportList'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /imports/{import_id}:
    get:
      operationId: show_import
      tags:
      - Spreadsheets
      summary: Show what an import added
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: import_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PastImport'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
    delete:
      operationId: undo_import
      tags:
      - Spreadsheets
      summary: 'Undo an import: remove its sessions, and the players that only it brought'
      description: Needs an admin's token.
      security:
      - token:
        - admin
      parameters:
      - in: path
        name: import_id
        schema:
          type: integer
          minimum: 1
        example: 1
        required: true
      - in: query
        name: dry_run
        description: Check it and answer 200 with the outcome, but store nothing
        schema:
          type: boolean
        required: false
      - in: query
        name: confirm
        description: The same as `confirm` in the body
        schema:
          type: boolean
        required: false
      - in: query
        name: answer
        description: One of a `needs_confirmation` problem's `choices`
        schema:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        required: false
        explode: true
        style: form
      - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Undone'
          headers:
            Papayoo-Notes:
              $ref: '#/components/headers/Papayoo-Notes'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /standings.xlsx:
    get:
      operationId: download_standings_workbook
      tags:
      - Spreadsheets
      summary: Download the whole standings as a workbook
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_scope`, `invalid_dates`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: league
        description: Of this league, or of the one that the home page shows
        schema:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            enum:
            - current
        required: false
      - in: query
        name: tournament
        description: Of this tournament
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      - in: query
        name: group
        description: Of this group of the league or the tournament
        schema:
          type: string
        required: false
      - in: query
        name: by_night
        description: With each night of the league
        schema:
          type: boolean
        required: false
      - in: query
        name: tonight
        description: Of tonight only
        schema:
          type: boolean
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included. A league is given as it stood
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: date
        description: Of this night only
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /ratings.csv:
    get:
      operationId: download_ratings
      tags:
      - Spreadsheets
      summary: Download everyone's rating as CSV
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: delimiter
        description: A semicolon brings decimal commas
        schema:
          type: string
          default: ','
          enum:
          - ','
          - ;
          - tab
        required: false
      - in: query
        name: bom
        description: Add the mark without which Excel garbles accents
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: to
        description: As they stood after this night
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/csv:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /ratings.xlsx:
    get:
      operationId: download_ratings_workbook
      tags:
      - Spreadsheets
      summary: Download everyone's rating as a workbook
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: to
        description: As they stood after this night
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players.csv:
    get:
      operationId: download_players
      tags:
      - Spreadsheets
      summary: Download the list of players as CSV
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: delimiter
        description: A semicolon brings decimal commas
        schema:
          type: string
          default: ','
          enum:
          - ','
          - ;
          - tab
        required: false
      - in: query
        name: bom
        description: Add the mark without which Excel garbles accents
        schema:
          type: boolean
          default: false
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/csv:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players.xlsx:
    get:
      operationId: download_players_workbook
      tags:
      - Spreadsheets
      summary: Download the list of players as a workbook
      description: 'Public, unless the club is private: then any token will do.'
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions.csv:
    get:
      operationId: download_sessions
      tags:
      - Spreadsheets
      summary: Download each player's total and place in each session, as CSV
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_dates`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: delimiter
        description: A semicolon brings decimal commas
        schema:
          type: string
          default: ','
          enum:
          - ','
          - ;
          - tab
        required: false
      - in: query
        name: bom
        description: Add the mark without which Excel garbles accents
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/csv:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /rounds.csv:
    get:
      operationId: download_rounds
      tags:
      - Spreadsheets
      summary: Download each player's points in each round, as CSV that an import reads back
      description: |-
        Public, unless the club is private: then any token will do.

        Its own problems: `invalid_dates`.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: delimiter
        description: A semicolon brings decimal commas
        schema:
          type: string
          default: ','
          enum:
          - ','
          - ;
          - tab
        required: false
      - in: query
        name: bom
        description: Add the mark without which Excel garbles accents
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            text/csv:
              schema:
                type: string
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /sessions.xlsx:
    get:
      operationId: download_sessions_workbook
      tags:
      - Spreadsheets
      summary: Download each player's total and place in each session, as a workbook
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `invalid_dates`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /rounds.xlsx:
    get:
      operationId: download_rounds_workbook
      tags:
      - Spreadsheets
      summary: Download each player's points in each round, as a workbook that an import reads back
      description: |-
        Needs a scorer's or an admin's token.

        Its own problems: `invalid_dates`.
      security:
      - token:
        - scorer
      parameters:
      - in: query
        name: readable
        description: 'For people: headings in their language, rounded figures and no ids'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: from
        description: From this date on
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - in: query
        name: to
        description: Up to this date, included
        schema:
          type: string
          format: date
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /changes:
    get:
      operationId: list_updates
      tags:
      - Changes
      summary: List what has changed since a cursor, by kind and id
      description: |-
        Without `since`, it starts at the club's beginning. A cursor that the club does not know, as after a restore, gives one item of the kind `club`.

        Public, unless the club is private: then any token will do.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: since
        description: The `cursor` of the last answer
        schema:
          type: string
          default: '0'
        required: false
      - in: query
        name: limit
        description: Changes to go through
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - $ref: '#/components/parameters/Language'
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Updates'
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
        '304':
          $ref: '#/components/responses/NotModified'
        '401':
          $ref: '#/components/responses/Unauthorised'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
components:
  schemas:
    WrongTotalProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - wrong_total
        total:
          type: integer
        expected:
          type: integer
        gap:
          type: integer
    MissingCardsProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - missing_cards
        cards:
          type: array
          items:
            type: string
        total:
          type: integer
    BlankScoreProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - blank_score
        player:
          type: string
    InvalidScoreProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - invalid_score
        player:
          type: string
    UnevenPileProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - uneven_pile
        player:
          type: string
    UnknownCardProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - unknown_card
        card:
          type: string
        trick:
          type: integer
    AmbiguousCardProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_card
        card:
          type: string
        trick:
          type: integer
    DuplicateCardProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - duplicate_card
        card:
          type: string
    CardNotInDeckProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - card_not_in_deck
        card:
          type: string
    RevokeProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - revoke
        trick:
          type: integer
        player:
          type: string
    TrickSizeProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - trick_size
        trick:
          type: integer
    TrickCountProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - trick_count
        tricks:
          type: integer
        expected:
          type: integer
    TableSizeProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - table_size
        players:
          type: integer
        seats:
          type: integer
    UnknownPlayerProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - unknown_player
        player:
          type:
          - string
          - integer
    DuplicatePlayerProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - duplicate_player
        player:
          type: string
        player_ids:
          type: array
          items:
            type: integer
    NameTakenProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - name_taken
        player_id:
          type: integer
    NotEnteredProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - not_entered
        player_id:
          type: integer
    RoundConflictProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - round_conflict
        session_id:
          type: integer
        next_number:
          type: integer
    SessionClosedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - session_closed
        session_id:
          type: integer
        can_reopen:
          type: boolean
    NoRoundsProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - no_rounds
        session_id:
          type: integer
    RoundNeededProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - round_needed
        session_id:
          type: integer
    TotalsOnlyProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - totals_only
        session_id:
          type: integer
    TableStartedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - table_started
        session_id:
          type: integer
    HasPenaltyProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - has_penalty
        session_id:
          type: integer
    StillSeatedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - still_seated
        session_id:
          type: integer
    LeagueClosedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - league_closed
        league:
          type: string
        league_id:
          type: integer
    TournamentFinishedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - tournament_finished
        tournament:
          type: string
    TablesOutProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - tables_out
        tables:
          type: array
          items:
            type: integer
        sessions:
          type: array
          items:
            type: integer
    MergeRefusedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - merge_refused
        sessions:
          type: array
          items:
            type: integer
    DrawImpossibleProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - draw_impossible
        player_ids:
          type: array
          items:
            type: integer
    FieldTooLargeProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - field_too_large
        limit:
          type: integer
        players:
          type: integer
    RotationCountProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - rotation_count
        limit:
          type: integer
        rotations:
          type: integer
    TooManyRoundsProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - too_many_rounds
        limit:
          type: integer
    TextTooLongProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - text_too_long
        limit:
          type: integer
    BodyTooLargeProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - body_too_large
        limit:
          type: integer
    FileTooLargeProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - file_too_large
        limit:
          type: integer
        measure:
          type: string
    FaultySheetProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - faulty_sheet
        faults:
          type: array
          items:
            type: object
        count:
          type: integer
        more:
          type: boolean
    UnreadableFileProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - unreadable_file
        line:
          type: integer
    UnknownColumnProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - unknown_column
        columns:
          type: array
          items:
            type: string
    UnknownSheetProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - unknown_sheet
        option:
          type: string
        sheets:
          type: array
          items:
            type: string
    AmbiguousDatesProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_dates
        text:
          type: string
    AmbiguousEncodingProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_encoding
        option:
          type: string
        choices:
          type: object
          additionalProperties:
            type: string
    AmbiguousTotalsProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_totals
        option:
          type: string
        choices:
          type: object
          additionalProperties:
            type: string
    AmbiguousZerosProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_zeros
        option:
          type: string
        choices:
          type: object
          additionalProperties:
            type: string
    AmbiguousYearsProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_years
        option:
          type: string
        choices:
          type: object
          additionalProperties:
            type: string
    AmbiguousColumnsProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_columns
        option:
          type: string
        choices:
          type: object
          additionalProperties:
            type: string
    AmbiguousPlayersProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - ambiguous_players
        option:
          type: string
        choices:
          type: object
          additionalProperties:
            type: string
    ForbiddenProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - forbidden
        role:
          type:
          - string
          - 'null'
        needed:
          type:
          - string
          - 'null'
    MethodNotAllowedProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - method_not_allowed
        allowed:
          type: array
          items:
            type: string
    NeedsConfirmationProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - needs_confirmation
        question:
          type: string
          description: Which doubt this is
        choices:
          type: object
          additionalProperties:
            type: string
          description: What `answer` may be, with each one's meaning
        name:
          type: string
        suggestions:
          type: array
          items:
            type: string
        players:
          type: array
          items:
            type: string
        round:
          type: integer
        sessions:
          type: array
          items:
            type: integer
        session_id:
          type: integer
    PlainProblem:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          enum:
          - already_done
          - already_seated
          - already_settled
          - bad_request
          - cannot_keep_both
          - copy_failed
          - damaged_backup
          - database_busy
          - database_damaged
          - database_unreachable
          - database_unwritable
          - date_needed
          - disk_full
          - has_results
          - idempotency_key_reused
          - impossible_totals
          - internal_error
          - invalid_dates
          - invalid_entry
          - invalid_length
          - invalid_name
          - invalid_penalty
          - invalid_records
          - invalid_request
          - invalid_scope
          - invalid_setting
          - invalid_text
          - invalid_token
          - link_lapsed
          - malformed_json
          - newer_backup
          - newer_database
          - no_database
          - no_longer_fits
          - no_podium
          - no_rotation_left
          - no_timer
          - not_a_backup
          - not_a_database
          - not_found
          - not_merged
          - not_seated
          - nothing_drawn
          - nothing_to_undo
          - other_club
          - other_night
          - outdated_excerpt
          - papayoo_needed
          - player_anonymised
          - rest_twice
          - rounds_needed
          - same_game
          - seats_changed
          - token_needed
          - too_many_requests
          - unknown_alias
          - unknown_layout
          - unknown_suit
          - unknown_timezone
          - unsupported_format
          - unsupported_media_type
    Problem:
      type: object
      required:
      - status
      - title
      - code
      - detail
      additionalProperties: true
      properties:
        status:
          type: integer
          description: The HTTP status
        title:
          type: string
          description: The kind of problem, in the reader's language
        code:
          type: string
          description: Stable, and never translated. A later release may add others
        detail:
          type: string
          description: What is wrong and what to do, in the reader's language
        hints:
          type: array
          items:
            type: string
            description: A likely cause, such as a miscounted card
        advice:
          type: string
          description: What to change in the request
        errors:
          type: array
          items:
            type: object
            properties:
              field:
                type: string
                description: Its path
              detail:
                type: string
                description: What it should be
          description: 'With `invalid_request`: each faulty field'
      oneOf:
      - $ref: '#/components/schemas/WrongTotalProblem'
      - $ref: '#/components/schemas/MissingCardsProblem'
      - $ref: '#/components/schemas/BlankScoreProblem'
      - $ref: '#/components/schemas/InvalidScoreProblem'
      - $ref: '#/components/schemas/UnevenPileProblem'
      - $ref: '#/components/schemas/UnknownCardProblem'
      - $ref: '#/components/schemas/AmbiguousCardProblem'
      - $ref: '#/components/schemas/DuplicateCardProblem'
      - $ref: '#/components/schemas/CardNotInDeckProblem'
      - $ref: '#/components/schemas/RevokeProblem'
      - $ref: '#/components/schemas/TrickSizeProblem'
      - $ref: '#/components/schemas/TrickCountProblem'
      - $ref: '#/components/schemas/TableSizeProblem'
      - $ref: '#/components/schemas/UnknownPlayerProblem'
      - $ref: '#/components/schemas/DuplicatePlayerProblem'
      - $ref: '#/components/schemas/NameTakenProblem'
      - $ref: '#/components/schemas/NotEnteredProblem'
      - $ref: '#/components/schemas/RoundConflictProblem'
      - $ref: '#/components/schemas/SessionClosedProblem'
      - $ref: '#/components/schemas/NoRoundsProblem'
      - $ref: '#/components/schemas/RoundNeededProblem'
      - $ref: '#/components/schemas/TotalsOnlyProblem'
      - $ref: '#/components/schemas/TableStartedProblem'
      - $ref: '#/components/schemas/HasPenaltyProblem'
      - $ref: '#/components/schemas/StillSeatedProblem'
      - $ref: '#/components/schemas/LeagueClosedProblem'
      - $ref: '#/components/schemas/TournamentFinishedProblem'
      - $ref: '#/components/schemas/TablesOutProblem'
      - $ref: '#/components/schemas/MergeRefusedProblem'
      - $ref: '#/components/schemas/DrawImpossibleProblem'
      - $ref: '#/components/schemas/FieldTooLargeProblem'
      - $ref: '#/components/schemas/RotationCountProblem'
      - $ref: '#/components/schemas/TooManyRoundsProblem'
      - $ref: '#/components/schemas/TextTooLongProblem'
      - $ref: '#/components/schemas/BodyTooLargeProblem'
      - $ref: '#/components/schemas/FileTooLargeProblem'
      - $ref: '#/components/schemas/FaultySheetProblem'
      - $ref: '#/components/schemas/UnreadableFileProblem'
      - $ref: '#/components/schemas/UnknownColumnProblem'
      - $ref: '#/components/schemas/UnknownSheetProblem'
      - $ref: '#/components/schemas/AmbiguousDatesProblem'
      - $ref: '#/components/schemas/AmbiguousEncodingProblem'
      - $ref: '#/components/schemas/AmbiguousTotalsProblem'
      - $ref: '#/components/schemas/AmbiguousZerosProblem'
      - $ref: '#/components/schemas/AmbiguousYearsProblem'
      - $ref: '#/components/schemas/AmbiguousColumnsProblem'
      - $ref: '#/components/schemas/AmbiguousPlayersProblem'
      - $ref: '#/components/schemas/ForbiddenProblem'
      - $ref: '#/components/schemas/MethodNotAllowedProblem'
      - $ref: '#/components/schemas/NeedsConfirmationProblem'
      - $ref: '#/components/schemas/PlainProblem'
    Club:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: The club's name
        timezone:
          type: string
          description: Decides which night a session belongs to
        private:
          type: boolean
          description: Whether reading needs a token
        findable:
          type: boolean
          description: Whether search engines may list its public pages
        tonight:
          type: string
          format: date
          description: The date that a session started now would get
        path:
          type:
          - string
          - 'null'
          description: Where the database is; shown to admins only
        backup_folder:
          type:
          - string
          - 'null'
          description: Where automatic copies go, if chosen
        last_backup:
          type:
          - string
          - 'null'
          format: date-time
          description: When a backup was last written
        players:
          type: integer
          description: How many players there are
        sessions:
          type: integer
          description: How many sessions
        rounds:
          type: integer
          description: How many rounds
        leagues:
          type: integer
          description: How many leagues
        tournaments:
          type: integer
          description: How many tournaments
      required:
      - backup_folder
      - findable
      - last_backup
      - leagues
      - name
      - path
      - players
      - private
      - rounds
      - sessions
      - timezone
      - tonight
      - tournaments
    ClubChangesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        name:
          type: string
          description: An empty name clears it
          maxLength: 80
        timezone:
          type: string
          description: Such as Europe/Paris
        private:
          type: boolean
          description: Whether reading needs a token
        findable:
          type: boolean
          description: Whether search engines may list its public pages
      additionalProperties: false
    Difference:
      type: object
      properties:
        what:
          type: string
          description: What changed
        before:
          type:
          - string
          - 'null'
          description: What it was
        after:
          type:
          - string
          - 'null'
          description: What it became
      required:
      - after
      - before
      - what
    Change:
      type: object
      properties:
        id:
          type: integer
          description: Rises with each change
        at:
          type: string
          format: date-time
          description: When, in the club's time zone
        actor:
          type: string
          description: The token's name, or the login name at the command line
        action:
          type: string
          description: A stable word for the kind of change
        session_id:
          type:
          - integer
          - 'null'
          description: The session concerned
        before:
          type:
          - object
          - 'null'
          description: The facts that changed, as they were
          additionalProperties: {}
        after:
          type:
          - object
          - 'null'
          description: The same, as they became
          additionalProperties: {}
        reason:
          type:
          - string
          - 'null'
          description: Why, if a reason was given
        summary:
          type: string
          description: The change in words
        differences:
          type: array
          description: Before and after in words
          items:
            $ref: '#/components/schemas/Difference'
      required:
      - action
      - actor
      - after
      - at
      - before
      - differences
      - id
      - reason
      - session_id
      - summary
    ChangeList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Change'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    Versions:
      type: object
      properties:
        subject:
          type: string
          description: The session, player or other thing, in words
        what:
          type: string
          description: The part of it
        ours:
          type:
          - string
          - 'null'
          description: What this copy has
        theirs:
          type:
          - string
          - 'null'
          description: What the other copy has
      required:
      - ours
      - subject
      - theirs
      - what
    Conflict:
      type: object
      properties:
        id:
          type: integer
          description: The conflict
        kind:
          type: string
          description: '`hand`: a round that a phone sent; `sync`: another copy''s version'
        why:
          type: string
          description: Why it was not simply stored
          enum:
          - race
          - doubt
          - gap
          - ended
          - seats
          - same_name
          - rival_draws
          - closed_league
          - same_game
          - twins_voided
          - rival_changes
        summary:
          type: string
          description: The same, in words
        at:
          type: string
          format: date-time
          description: When the hand was played, or the version arrived
        session_id:
          type:
          - integer
          - 'null'
          description: The session concerned here, if any
        round:
          type:
          - integer
          - 'null'
          description: The round that a hand was sent for, or may repeat
        players:
          type:
          - array
          - 'null'
          description: A hand's, in seat order
          items:
            type: integer
        names:
          type:
          - array
          - 'null'
          description: The same, by name
          items:
            type: string
        ours:
          type:
          - array
          - 'null'
          description: That round's points on the sheet
          items:
            type: integer
        theirs:
          type:
          - array
          - 'null'
          description: The points that were sent
          items:
            type: integer
        versions:
          type: array
          description: Two copies', side by side
          items:
            $ref: '#/components/schemas/Versions'
        choices:
          type: array
          description: What the caller may keep
          items:
            type: string
            description: A choice
            enum:
            - ours
            - theirs
            - both
        kept:
          type:
          - string
          - 'null'
          description: Null while it is open
          enum:
          - ours
          - theirs
          - both
          - null
      required:
      - at
      - choices
      - id
      - kept
      - kind
      - names
      - ours
      - players
      - round
      - session_id
      - summary
      - theirs
      - versions
      - why
    ConflictList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Conflict'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    ResolutionBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        keep:
          type: string
          description: '`ours` is what is stored here, and `theirs` the hand or the other copy''s version'
          enum:
          - ours
          - theirs
          - both
      required:
      - keep
      additionalProperties: false
    Member:
      type: object
      properties:
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
      required:
      - name
      - player_id
    Group:
      type: object
      properties:
        name:
          type: string
          description: The group
        players:
          type: array
          description: Those who were put in it, in alphabetical order
          items:
            $ref: '#/components/schemas/Member'
        public:
          type: boolean
          description: Whether it needs no token to be seen
        team:
          type: boolean
          description: False for a category or a division
      required:
      - name
      - players
      - public
      - team
    League:
      type: object
      properties:
        id:
          type: integer
          description: Its id
        name:
          type: string
          description: Its name
        scoring:
          description: How sessions score
          type: string
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        best:
          type:
          - integer
          - 'null'
          description: Only so many sessions count
        min_sessions:
          type: integer
          description: Needed to be ranked
        tie_breaks:
          type: array
          description: Tried in this order
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        team_score:
          type: string
          description: How a team's score is made from its players'
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Only so many of a team's players count
        from:
          type:
          - string
          - 'null'
          format: date
          description: Its first night
        to:
          type:
          - string
          - 'null'
          format: date
          description: Its last night
        counts_tournaments:
          type: boolean
          description: Whether tournaments' sessions count in it
        closed:
          type: boolean
          description: The sessions of a closed league cannot change
        weekdays:
          type: array
          description: Those that count. Empty for all
          items:
            type: string
            description: A day
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
        min_nights:
          type: integer
          description: Needed to be ranked
        scale:
          type: array
          description: The challenge's. Empty for 20 down to 1
          items:
            type: integer
        presence:
          type: integer
          description: The challenge's points for coming
        best_nights:
          type:
          - integer
          - 'null'
          description: The challenge's. Null for half
        divisions:
          type: array
          description: From the top. Newcomers are in the last
          items:
            type: string
        promotions:
          type: integer
          description: How many go up a division, and how many down
        groups:
          type: array
          description: Its divisions come first
          items:
            $ref: '#/components/schemas/Group'
      required:
      - best
      - best_nights
      - closed
      - counts_tournaments
      - divisions
      - from
      - groups
      - id
      - min_nights
      - min_sessions
      - name
      - presence
      - promotions
      - scale
      - scoring
      - team_best
      - team_score
      - tie_breaks
      - to
      - weekdays
    LeagueList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/League'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    NewLeagueBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        scoring:
          type: string
          description: '`challenge` by default, or `par` if `best` is given'
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        best:
          type:
          - integer
          - 'null'
          description: Count only so many sessions
          minimum: 1
          maximum: 10000
        min_sessions:
          type: integer
          description: Needed to be ranked
          minimum: 0
          maximum: 10000
        tie_breaks:
          type: array
          minItems: 0
          maxItems: 6
          description: Tried in this order
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        team_score:
          type: string
          description: Of a team's players' scores; `sum` by default
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Count only so many of a team's players
          minimum: 1
        name:
          type: string
          description: The league's name
          minLength: 1
          maxLength: 80
        from:
          type:
          - string
          - 'null'
          format: date
          description: Its first night
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        to:
          type:
          - string
          - 'null'
          format: date
          description: Its last night
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        counts_tournaments:
          type: boolean
          description: Whether tournaments' sessions count in it
        weekdays:
          type: array
          minItems: 0
          maxItems: 7
          description: Only these count. Empty for all
          items:
            type: string
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
        min_nights:
          type:
          - integer
          - 'null'
          description: Needed to be ranked
          minimum: 0
          maximum: 10000
        scale:
          type: array
          minItems: 0
          maxItems: 100
          description: The challenge's points for a night's first places. Empty for 20 down to 1
          items:
            type: integer
            minimum: 0
            maximum: 1000
        presence:
          type:
          - integer
          - 'null'
          description: The challenge's points for coming
          minimum: 0
          maximum: 1000
        best_nights:
          type:
          - integer
          - 'null'
          description: How many count in the challenge. Null for half
          minimum: 1
          maximum: 10000
        divisions:
          type: array
          minItems: 0
          maxItems: 20
          description: From the top
          items:
            type: string
            description: A group
            minLength: 1
            maxLength: 80
        promotions:
          type: integer
          description: Between divisions; 2 by default
          minimum: 0
          maximum: 100
        after:
          type: integer
          description: Start from this league's rules and groups, with its promotions made
          minimum: 1
          maximum: 9007199254740991
      required:
      - name
      additionalProperties: false
    LeagueChangesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        scoring:
          type: string
          description: '`challenge` by default, or `par` if `best` is given'
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        best:
          type:
          - integer
          - 'null'
          description: Count only so many sessions
          minimum: 1
          maximum: 10000
        min_sessions:
          type: integer
          description: Needed to be ranked
          minimum: 0
          maximum: 10000
        tie_breaks:
          type: array
          minItems: 0
          maxItems: 6
          description: Tried in this order
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        team_score:
          type: string
          description: Of a team's players' scores; `sum` by default
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Count only so many of a team's players
          minimum: 1
        name:
          type: string
          description: A new name
          minLength: 1
          maxLength: 80
        from:
          type:
          - string
          - 'null'
          format: date
          description: Its first night
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        to:
          type:
          - string
          - 'null'
          format: date
          description: Its last night
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        counts_tournaments:
          type: boolean
          description: Whether tournaments' sessions count in it
        weekdays:
          type: array
          minItems: 0
          maxItems: 7
          description: Only these count. Empty for all
          items:
            type: string
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
        min_nights:
          type:
          - integer
          - 'null'
          description: Needed to be ranked
          minimum: 0
          maximum: 10000
        scale:
          type: array
          minItems: 0
          maxItems: 100
          description: The challenge's points for a night's first places. Empty for 20 down to 1
          items:
            type: integer
            minimum: 0
            maximum: 1000
        presence:
          type:
          - integer
          - 'null'
          description: The challenge's points for coming
          minimum: 0
          maximum: 1000
        best_nights:
          type:
          - integer
          - 'null'
          description: How many count in the challenge. Null for half
          minimum: 1
          maximum: 10000
        divisions:
          type: array
          minItems: 0
          maxItems: 20
          description: From the top
          items:
            type: string
            description: A group
            minLength: 1
            maxLength: 80
        promotions:
          type: integer
          description: Between divisions; 2 by default
          minimum: 0
          maximum: 100
      additionalProperties: false
    Body:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
      additionalProperties: false
    LeagueGroupBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        group:
          type: string
          description: The group's name
          minLength: 1
          maxLength: 80
        players:
          type: array
          minItems: 0
          maxItems: 500
          description: The players to put in it
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        remove:
          type: boolean
          description: Take them out of it instead
        public:
          type: boolean
          description: Whether those with no token see it, and its table
        team:
          type: boolean
          description: Whether it is in the teams' table, as it is at first
      required:
      - group
      additionalProperties: false
    Contender:
      type: object
      properties:
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        rank:
          type:
          - integer
          - 'null'
          description: In the table now
        can_win:
          type: boolean
          description: False if arithmetic rules it out
        title_chance:
          type: number
          description: An estimate, from 0 to 1
      required:
      - can_win
      - name
      - player_id
      - rank
      - title_chance
    Race:
      type: object
      properties:
        title:
          type: string
          description: The league
        nights_left:
          type: integer
          description: How many were simulated
        most_nights_left:
          type: integer
          description: How many `can_win` allows for
        before:
          type:
          - string
          - 'null'
          format: date
          description: Tonight, if its results wait for a table that is out
        items:
          type: array
          description: The likeliest first
          items:
            $ref: '#/components/schemas/Contender'
      required:
      - before
      - items
      - most_nights_left
      - nights_left
      - title
    Player:
      type: object
      properties:
        id:
          type: integer
          description: The player
        name:
          type: string
          description: The name that is shown
        aliases:
          type: array
          description: Other names that find this player
          items:
            type: string
        guest:
          type: boolean
          description: A guest counts as an opponent, but is not ranked
        active:
          type: boolean
          description: False for someone who no longer comes
        anonymised:
          type: boolean
          description: Whether the name was removed
      required:
      - active
      - aliases
      - anonymised
      - guest
      - id
      - name
      examples:
      - id: 1
        name: Ana
        aliases:
        - Anaïs
        guest: false
        active: true
        anonymised: false
    PlayerList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Player'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    Entrant:
      type: object
      properties:
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        guest:
          type: boolean
          description: A guest of the club, who is ranked in the tournament
        withdrawn:
          type: boolean
          description: Left out of later draws
        checked_in:
          type: boolean
          description: Once anyone has checked in, only they are drawn
        disqualified:
          type: boolean
          description: Unranked, and left out of later draws
        pinned_table:
          type:
          - integer
          - 'null'
          description: The table at which they stay. Shown to scorers and admins only
        apart_from:
          type: array
          description: Players never drawn to their table. Shown to scorers and admins only
          items:
            type: integer
        groups:
          type: array
          description: Such as a category or a home club
          items:
            type: string
      required:
      - apart_from
      - checked_in
      - disqualified
      - groups
      - guest
      - name
      - pinned_table
      - player_id
      - withdrawn
    Seated:
      type: object
      properties:
        player_id:
          type:
          - integer
          - 'null'
          description: Null in a numbered plan
        name:
          type: string
          description: The player's name, or their number in a plan
      required:
      - name
      - player_id
    Table:
      type: object
      properties:
        number:
          type: integer
          description: From 1
        players:
          type: array
          description: Clockwise
          items:
            $ref: '#/components/schemas/Seated'
        session_id:
          type:
          - integer
          - 'null'
          description: Null in a plan or a dry run
        status:
          type:
          - string
          - 'null'
          description: Its session's
          enum:
          - planned
          - open
          - finished
          - void
          - null
        rounds_played:
          type: integer
          description: In that session
      required:
      - number
      - players
      - rounds_played
      - session_id
      - status
    Rotation:
      type: object
      properties:
        number:
          type: integer
          description: From 1, within the tournament or the night
        tables:
          type: array
          description: In order
          items:
            $ref: '#/components/schemas/Table'
        final:
          type: boolean
          description: Whether this is the final table
        stage:
          type:
          - integer
          - 'null'
          description: 'In a knockout, how many stages follow: 0 is the final, 1 the semi-finals'
      required:
      - final
      - number
      - stage
      - tables
    BracketSeat:
      type: object
      properties:
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        total:
          type:
          - integer
          - 'null'
          description: Their points at this table so far, if it has begun
        through:
          type: boolean
          description: Whether they go through, or have won the final
        left:
          type: boolean
          description: Whether they missed some of its rounds, and so have no place
      required:
      - left
      - name
      - player_id
      - through
      - total
    BracketTable:
      type: object
      properties:
        number:
          type: integer
          description: From 1
        size:
          type: integer
          description: How many it seats
        session_id:
          type:
          - integer
          - 'null'
          description: Null until it is drawn
        seats:
          type: array
          description: Best first
          items:
            $ref: '#/components/schemas/BracketSeat'
      required:
      - number
      - seats
      - session_id
      - size
    BracketStage:
      type: object
      properties:
        stage:
          type: integer
          description: 'How many stages follow: 0 is the final, 1 the semi-finals'
        tables:
          type: array
          description: In order
          items:
            $ref: '#/components/schemas/BracketTable'
        advance:
          type:
          - integer
          - 'null'
          description: How many of each table go through. Null for the final
        date:
          type:
          - string
          - 'null'
          format: date
          description: Null until it is drawn
      required:
      - advance
      - date
      - stage
      - tables
    Notice:
      type: object
      properties:
        code:
          type: string
          description: What kind of thing no longer fits
          enum:
          - stale_final
          - constraint
          - no_seat
          - open_again
        detail:
          type: string
          description: The same in words, with its remedy
        redraw:
          type: boolean
          description: Whether drawing again would put it right
      required:
      - code
      - detail
      - redraw
    Tournament:
      type: object
      properties:
        id:
          type: integer
          description: Its id
        name:
          type: string
          description: Its name
        scoring:
          description: How sessions score
          type: string
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        best:
          type:
          - integer
          - 'null'
          description: Only so many sessions count
        min_sessions:
          type: integer
          description: Needed to be ranked
        tie_breaks:
          type: array
          description: Tried in this order
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        team_score:
          type: string
          description: How a team's score is made from its players'
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Only so many of a team's players count
        date:
          type:
          - string
          - 'null'
          format: date
          description: Null if each table is dated when it plays
        rotations:
          type: integer
          description: How many are planned, without the knockout
        rounds:
          type: integer
          description: In each session
        table_size:
          type: integer
          description: The most players at a table, where the field allows
        draw:
          type: string
          description: How players are seated
          enum:
          - mixed
          - swiss
        seed:
          type: integer
          description: The same seed and field give the same draw
        missed:
          type: string
          description: What a missed rotation scores
          enum:
          - worst
          - par
        finished:
          type: boolean
          description: Whether the event is over
        players:
          type: array
          description: In order of entry
          items:
            $ref: '#/components/schemas/Entrant'
        drawn:
          type: array
          description: The rotations so far
          items:
            $ref: '#/components/schemas/Rotation'
        tables_out:
          type: array
          description: The latest rotation's unfinished tables
          items:
            type: integer
        groups:
          type: array
          description: Those that its entrants belong to
          items:
            type: string
        groups_apart:
          type: array
          description: Those spread over the tables
          items:
            type: string
        groups_public:
          type: array
          description: Those that need no token to be seen
          items:
            type: string
        categories:
          type: array
          description: Those that are not teams
          items:
            type: string
        first_day:
          type:
          - string
          - 'null'
          format: date
          description: The date of its first table, or its own
        last_day:
          type:
          - string
          - 'null'
          format: date
          description: The date of its latest table, or its own
        bracket:
          type: array
          description: Its knockout, with the stages to come
          items:
            $ref: '#/components/schemas/BracketStage'
        notices:
          type: array
          description: What no longer fits the latest draw
          items:
            $ref: '#/components/schemas/Notice'
      required:
      - best
      - bracket
      - categories
      - date
      - draw
      - drawn
      - finished
      - first_day
      - groups
      - groups_apart
      - groups_public
      - id
      - last_day
      - min_sessions
      - missed
      - name
      - notices
      - players
      - rotations
      - rounds
      - scoring
      - seed
      - table_size
      - tables_out
      - team_best
      - team_score
      - tie_breaks
    Quality:
      type: object
      properties:
        repeated_neighbours:
          type: integer
          description: Passes to a left neighbour for a second time
        most_meetings:
          type: integer
          description: The most times that any pair meets
        repeat_meetings:
          type: integer
          description: Meetings beyond each pair's first
        odd_table_spread:
          type: integer
          description: The most turns at odd-sized tables less the fewest
      required:
      - most_meetings
      - odd_table_spread
      - repeat_meetings
      - repeated_neighbours
    Seating:
      type: object
      properties:
        rotations:
          type: array
          description: In order
          items:
            $ref: '#/components/schemas/Rotation'
        quality:
          description: Of a whole plan
          anyOf:
          - $ref: '#/components/schemas/Quality'
          - type: 'null'
      required:
      - quality
      - rotations
    NightSummary:
      type: object
      properties:
        date:
          type: string
          format: date
          description: The night
        sessions:
          type: integer
          description: How many it has, without void ones
        players:
          type: integer
          description: How many sat in them
      required:
      - date
      - players
      - sessions
    NightSummaryList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/NightSummary'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    RatingChange:
      type: object
      properties:
        before:
          type: number
          description: The rating before the session
        after:
          type: number
          description: The rating after its rounds so far
        expected:
          type: number
          description: The points a round that would have left the rating as it was
        taken:
          type: number
          description: The points a round that were taken
        change:
          type: number
          description: The difference
      required:
      - after
      - before
      - change
      - expected
      - taken
    Seat:
      type: object
      properties:
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        total:
          type: integer
          description: Points in the whole game so far, penalties included
        penalty:
          type: integer
          description: The part of the total that is penalties
        place:
          type:
          - integer
          - 'null'
          description: Null for whoever missed rounds. Equal totals share one
        inferred:
          type: boolean
          description: Whether a final total was entered as the rest
        rating:
          description: Null if not rated
          anyOf:
          - $ref: '#/components/schemas/RatingChange'
          - type: 'null'
        rounds:
          type: integer
          description: The rounds that they sat for, annulled ones left out
        seated:
          type: boolean
          description: Whether they are at the table now, or were at the end
      required:
      - inferred
      - name
      - penalty
      - place
      - player_id
      - rating
      - rounds
      - seated
      - total
    Round:
      type: object
      properties:
        number:
          type: integer
          description: From 1
        dealer:
          type: string
          description: The dealer's name
        papayoo:
          type:
          - string
          - 'null'
          description: The suit that the die showed
          enum:
          - spades
          - hearts
          - diamonds
          - clubs
          - null
        points:
          type:
          - array
          - 'null'
          description: One for each of `seats`, null for whoever was not at the table. Null if annulled
          items:
            type:
            - integer
            - 'null'
        annulled:
          type: boolean
          description: An annulled round counts nowhere
        inferred:
          type:
          - string
          - 'null'
          description: The name of whoever took the rest
        cards:
          type:
          - array
          - 'null'
          description: The cards taken, in seat order, where they were entered
          items:
            type:
            - array
            - 'null'
            items:
              type: string
        tricks:
          type:
          - array
          - 'null'
          description: The log of play, if entered
          items:
            type: array
            items:
              type: string
      required:
      - annulled
      - cards
      - dealer
      - inferred
      - number
      - papayoo
      - points
      - tricks
    TotalsLine:
      type: object
      properties:
        number:
          type: integer
          description: The first round that it stands for
        last:
          type: integer
          description: The last
        points:
          type: array
          description: One for each of `seats`, null for whoever was not at the table
          items:
            type:
            - integer
            - 'null'
      required:
      - last
      - number
      - points
    Penalty:
      type: object
      properties:
        id:
          type: integer
          description: The penalty
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        points:
          type: integer
          description: Added to the player's total, outside the 250
        reason:
          type: string
          description: Why it was given. Empty for a reader with no token
      required:
      - id
      - name
      - player_id
      - points
      - reason
    Session:
      type: object
      properties:
        id:
          type: integer
          description: The session
        date:
          type: string
          format: date
          description: The night that it belongs to
        status:
          type: string
          description: A tournament's table is planned until its first round
          enum:
          - planned
          - open
          - finished
          - void
        friendly:
          type: boolean
          description: A friendly session counts nowhere
        planned_rounds:
          type:
          - integer
          - 'null'
          description: Null when playing to a threshold
        until:
          type:
          - integer
          - 'null'
          description: The threshold that ends the session
        rounds_played:
          type: integer
          description: Annulled rounds included
        totals_only:
          type: boolean
          description: Only final totals are known, so `rounds` is empty
        weight:
          type: number
          description: The share of the planned length played. A win takes half
        next_dealer:
          type:
          - string
          - 'null'
          description: Null once the session is over
        cards_to_pass:
          type: integer
          description: How many cards each player passes to the left
        tournament_id:
          type:
          - integer
          - 'null'
          description: Its tournament
        rotation:
          type:
          - integer
          - 'null'
          description: The number of its seating
        table:
          type:
          - integer
          - 'null'
          description: Its table in that seating
        seats:
          type: array
          description: Everyone who sat, clockwise
          items:
            $ref: '#/components/schemas/Seat'
        rounds:
          type: array
          description: In played order
          items:
            $ref: '#/components/schemas/Round'
        totals:
          type: array
          description: Rounds of which only the totals are known
          items:
            $ref: '#/components/schemas/TotalsLine'
        penalties:
          type: array
          description: Those in force
          items:
            $ref: '#/components/schemas/Penalty'
        hidden:
          type: boolean
          description: Whether the curtain hides its rounds and penalties
      required:
      - cards_to_pass
      - date
      - friendly
      - hidden
      - id
      - next_dealer
      - penalties
      - planned_rounds
      - rotation
      - rounds
      - rounds_played
      - seats
      - status
      - table
      - totals
      - totals_only
      - tournament_id
      - until
      - weight
      examples:
      - id: 1
        date: '2026-03-14'
        status: open
        friendly: true
        planned_rounds: 4
        until: null
        rounds_played: 1
        totals_only: false
        weight: 0.25
        next_dealer: Ben
        cards_to_pass: 5
        totals: []
        tournament_id: null
        rotation: null
        table: null
        seats:
        - player_id: 1
          name: Ana
          total: 62
          place: 2
          penalty: 0
          inferred: false
          rounds: 1
          seated: true
          rating: null
        - player_id: 2
          name: Ben
          total: 0
          place: 1
          penalty: 0
          inferred: false
          rounds: 1
          seated: true
          rating: null
        - player_id: 3
          name: Chloé
          total: 188
          place: 3
          penalty: 0
          inferred: false
          rounds: 1
          seated: true
          rating: null
        rounds:
        - number: 1
          dealer: Ana
          papayoo: hearts
          points:
          - 62
          - 0
          - 188
          annulled: false
          inferred: null
          cards: null
          tricks: null
        penalties: []
        hidden: false
    NightResult:
      type: object
      properties:
        date:
          type: string
          format: date
          description: The night
        rank:
          type:
          - integer
          - 'null'
          description: Among that night's members, by par. Null for a guest
        members:
          type: integer
          description: How many played
        points:
          type: number
          description: What it is worth in the league
        counted:
          type: boolean
          description: False if it is dropped
        tied:
          type: boolean
          description: Whether others share that rank, and its points
      required:
      - counted
      - date
      - members
      - points
      - rank
      - tied
    Standing:
      type: object
      properties:
        rank:
          type:
          - integer
          - 'null'
          description: Null for guests, the disqualified and those short of the minimum
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        sessions:
          type: integer
          description: Games played, dropped ones too
        wins:
          type: number
          description: A whole number, except in a table made final before 2.0.0
        rounds:
          type: integer
          description: Rounds played
        points:
          type: integer
          description: Points taken, penalties included
        score:
          type: number
          description: The figure that ranks, in the table's `order`
        movement:
          type:
          - integer
          - 'null'
          description: Ranks gained since the previous night or rotation
        decided_by:
          type:
          - string
          - 'null'
          description: The tie-break that decided, `final` or `knockout`
        dropped:
          type: array
          description: The sessions left out of the score
          items:
            type: integer
        guest:
          type: boolean
          description: Whether the player is unranked for being a guest
        withdrawn:
          type: boolean
          description: Whether the player has withdrawn from this tournament
        disqualified:
          type: boolean
          description: Whether the player is unranked for being disqualified
        final_total:
          type:
          - integer
          - 'null'
          description: Their total in a final, which decides
        stage:
          type:
          - integer
          - 'null'
          description: 'The last knockout stage that they played: 0 is the final, 1 a semi-final'
        stage_total:
          type:
          - integer
          - 'null'
          description: Their total in that stage
        nights:
          type:
          - integer
          - 'null'
          description: Nights attended. Null in a tournament
        nights_needed:
          type: integer
          description: How many more it takes to be ranked
        division:
          type:
          - string
          - 'null'
          description: In a league that has them
        going:
          type:
          - string
          - 'null'
          description: To another division, as the table stands
          enum:
          - up
          - down
          - null
        by_night:
          type: array
          description: Each night attended, if asked for
          items:
            $ref: '#/components/schemas/NightResult'
        rating:
          type:
          - number
          - 'null'
          description: As it is now. Null until rated
      required:
      - by_night
      - decided_by
      - disqualified
      - division
      - dropped
      - final_total
      - going
      - guest
      - movement
      - name
      - nights
      - nights_needed
      - player_id
      - points
      - rank
      - rating
      - rounds
      - score
      - sessions
      - stage
      - stage_total
      - wins
      - withdrawn
      examples:
      - rank: 3
        player_id: 1
        name: Ana
        sessions: 1
        wins: 0
        rounds: 1
        points: 62
        score: -0.5
        movement: null
        decided_by: null
        dropped: []
        guest: false
        final_total: null
        stage: null
        stage_total: null
        withdrawn: false
        disqualified: false
        nights: 1
        nights_needed: 0
        division: null
        going: null
        by_night: []
        rating: 1500.4
    Standings:
      type: object
      properties:
        title:
          type: string
          description: The league, tournament or dates covered
        scoring:
          type: string
          description: What `score` means
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        changed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: It has not changed since
        order:
          type: string
          description: Which end of `score` leads
          enum:
          - lowest_first
          - highest_first
        items:
          type: array
          description: Best first
          items:
            $ref: '#/components/schemas/Standing'
        hidden:
          type: boolean
          description: Whether the curtain keeps the latest results out of it
        next:
          type:
          - string
          - 'null'
          description: Next page
      required:
      - changed_at
      - hidden
      - items
      - order
      - scoring
      - title
    Night:
      type: object
      properties:
        date:
          type: string
          format: date
          description: The night
        tables:
          type: array
          description: Its sessions in played order, without void ones
          items:
            $ref: '#/components/schemas/Session'
        standings:
          description: Of all of them together
          $ref: '#/components/schemas/Standings'
      required:
      - date
      - standings
      - tables
    Attention:
      type: object
      properties:
        code:
          type: string
          description: What kind of thing it is
          enum:
          - conflicts
          - draw
          - unfinished
          - duplicate
          - league_over
          - time_zone
          - backup
        detail:
          type: string
          description: The same in words
        id:
          type:
          - integer
          - 'null'
          description: Of its tournament, session or league
      required:
      - code
      - detail
      - id
    ClubStatus:
      type: object
      properties:
        date:
          type: string
          format: date
          description: Tonight
        tables:
          type: array
          description: The latest seating's, and others being played
          items:
            $ref: '#/components/schemas/Session'
        attention:
          type: array
          description: What the caller's role can put right
          items:
            $ref: '#/components/schemas/Attention'
      required:
      - attention
      - date
      - tables
    NewPlayerBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        name:
          type: string
          description: The player's name
          minLength: 1
          maxLength: 80
        guest:
          type: boolean
          description: A guest counts as an opponent, but is not ranked
      required:
      - name
      additionalProperties: false
    Share:
      type: object
      properties:
        count:
          type: integer
          description: The rounds in which it happened
        known:
          type: integer
          description: The rounds for which the records can tell
        share:
          type:
          - number
          - 'null'
          description: From 0 to 1
      required:
      - count
      - known
      - share
    Outing:
      type: object
      properties:
        session_id:
          type: integer
          description: The session
        date:
          type: string
          format: date
          description: Its night
        table_size:
          type: integer
          description: How many played in it
        rounds:
          type: integer
          description: The rounds that the player sat for
        points:
          type: integer
          description: The player's total, penalties included
        place:
          type:
          - integer
          - 'null'
          description: Null until it is finished, or if they missed rounds
        against_par:
          type: number
          description: Points a round above par; below 0 is good
        rating:
          description: What it did to the rating
          $ref: '#/components/schemas/RatingChange'
      required:
      - against_par
      - date
      - place
      - points
      - rating
      - rounds
      - session_id
      - table_size
    Rivalry:
      type: object
      properties:
        player_id:
          type: integer
          description: The opponent
        name:
          type: string
          description: The opponent's name
        ahead:
          type: integer
          description: Those ended with fewer points than the opponent
        level:
          type: integer
          description: Those ended level
        behind:
          type: integer
          description: Those ended with more points
        sessions:
          type: integer
          description: Finished sessions in which they shared rounds
      required:
      - ahead
      - behind
      - level
      - name
      - player_id
      - sessions
    RankOnDay:
      type: object
      properties:
        date:
          type: string
          format: date
          description: The night
        rank:
          type: integer
          description: In the league, after it
      required:
      - date
      - rank
    PlayersLeague:
      type: object
      properties:
        id:
          type: integer
          description: The league
        name:
          type: string
          description: Its name
        scoring:
          type: string
          description: What `score` and `points` mean
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        rank:
          type:
          - integer
          - 'null'
          description: Null for a guest, and for whoever is short of the minimum
        ranked:
          type: integer
          description: How many have a rank
        score:
          type:
          - number
          - 'null'
          description: Null until they have played in it
        nights:
          type: array
          description: Those attended, in order
          items:
            $ref: '#/components/schemas/NightResult'
        nights_needed:
          type: integer
          description: How many more it takes to be ranked
        to_beat:
          type:
          - number
          - 'null'
          description: What the next night must beat to count, in an open challenge
        above:
          type:
          - string
          - 'null'
          description: The name of the player just above
        gap:
          type:
          - number
          - 'null'
          description: To that player's score
        division:
          type:
          - string
          - 'null'
          description: In a league that has them
        division_rank:
          type:
          - integer
          - 'null'
          description: Within it
        going:
          type:
          - string
          - 'null'
          description: To another division, as the table stands
          enum:
          - up
          - down
          - null
        ranks:
          type: array
          description: Through the season, on 30 nights at most
          items:
            $ref: '#/components/schemas/RankOnDay'
        can_win:
          type:
          - boolean
          - 'null'
          description: Null unless the league has a last night in sight
        title_chance:
          type:
          - number
          - 'null'
          description: An estimate, from 0 to 1
      required:
      - above
      - can_win
      - division
      - division_rank
      - gap
      - going
      - id
      - name
      - nights
      - nights_needed
      - rank
      - ranked
      - ranks
      - score
      - scoring
      - title_chance
      - to_beat
    Profile:
      type: object
      properties:
        id:
          type: integer
          description: The player
        name:
          type: string
          description: The name that is shown
        aliases:
          type: array
          description: Other names that find this player
          items:
            type: string
        guest:
          type: boolean
          description: A guest counts as an opponent, but is not ranked
        active:
          type: boolean
          description: False for someone who no longer comes
        anonymised:
          type: boolean
          description: Whether the name was removed
        rating:
          type:
          - number
          - 'null'
          description: Null until rated
        uncertainty:
          type:
          - number
          - 'null'
          description: One standard deviation
        provisional:
          type: boolean
          description: True below 40 rounds
        sessions:
          type: integer
          description: Sessions that count
        wins:
          type: number
          description: A whole number
        rounds:
          type: integer
          description: Rounds that count
        points:
          type: integer
          description: Points taken, penalties included
        against_par:
          type:
          - number
          - 'null'
          description: Points a round above par; below 0 is good
        zeros:
          description: Rounds without a point
          $ref: '#/components/schemas/Share'
        papayoos:
          description: Papayoos taken, in rounds entered by cards
          $ref: '#/components/schemas/Share'
        best_session:
          description: Lowest against par
          anyOf:
          - $ref: '#/components/schemas/Outing'
          - type: 'null'
        worst_session:
          description: Highest against par
          anyOf:
          - $ref: '#/components/schemas/Outing'
          - type: 'null'
        form:
          type: array
          description: The last five sessions
          items:
            $ref: '#/components/schemas/Outing'
        rating_history:
          type: array
          description: Every session, in played order
          items:
            $ref: '#/components/schemas/Outing'
        head_to_head:
          type: array
          description: The most met first
          items:
            $ref: '#/components/schemas/Rivalry'
        league:
          description: Their side of a league, if there is one
          anyOf:
          - $ref: '#/components/schemas/PlayersLeague'
          - type: 'null'
      required:
      - active
      - against_par
      - aliases
      - anonymised
      - best_session
      - form
      - guest
      - head_to_head
      - id
      - league
      - name
      - papayoos
      - points
      - provisional
      - rating
      - rating_history
      - rounds
      - sessions
      - uncertainty
      - wins
      - worst_session
      - zeros
    PlayerChangesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        name:
          type: string
          description: A new name. The old one stays as an alias
          minLength: 1
          maxLength: 80
        guest:
          type: boolean
          description: A guest counts as an opponent, but is not ranked
        active:
          type: boolean
          description: False for someone who no longer comes
        add_aliases:
          type: array
          minItems: 0
          maxItems: 50
          description: More names to go by
          items:
            type: string
            description: An alias
            minLength: 1
            maxLength: 80
        remove_aliases:
          type: array
          minItems: 0
          maxItems: 50
          description: Aliases to free
          items:
            type: string
            description: An alias
            minLength: 1
            maxLength: 80
      additionalProperties: false
    MergeBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        into:
          description: The player to keep
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
      required:
      - into
      additionalProperties: false
    Team:
      type: object
      properties:
        rank:
          type:
          - integer
          - 'null'
          description: Null for a team with fewer players than must count
        name:
          type: string
          description: The group
        score:
          type: number
          description: Of the players who count
        players:
          type: array
          description: The names of those who count, best first
          items:
            type: string
      required:
      - name
      - players
      - rank
      - score
    TeamStandings:
      type: object
      properties:
        title:
          type: string
          description: The league or the tournament
        scoring:
          type: string
          description: What a player's score means
          enum:
          - challenge
          - par
          - average
          - places
          - standard
        team_score:
          type: string
          description: How a team's is made from them
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Only so many players of each team count
        hidden:
          type: boolean
          description: Whether the curtain keeps the latest results out of it
        items:
          type: array
          description: Best first
          items:
            $ref: '#/components/schemas/Team'
      required:
      - hidden
      - items
      - scoring
      - team_best
      - team_score
      - title
    Rating:
      type: object
      properties:
        rank:
          type:
          - integer
          - 'null'
          description: Null for guests and inactive players
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        rating:
          type: number
          description: A newcomer starts at 1500
        uncertainty:
          type: number
          description: One standard deviation
        rounds:
          type: integer
          description: Rounds rated
        provisional:
          type: boolean
          description: True below 40 rounds
        guest:
          type: boolean
          description: Whether the player is a guest
        active:
          type: boolean
          description: False for someone who no longer comes
      required:
      - active
      - guest
      - name
      - player_id
      - provisional
      - rank
      - rating
      - rounds
      - uncertainty
      examples:
      - rank: 1
        player_id: 1
        name: Ana
        rating: 1543.7
        uncertainty: 134.2
        rounds: 1
        provisional: true
        guest: false
        active: true
    RatingList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    Prediction:
      type: object
      properties:
        player_id:
          type: integer
          description: The player
        name:
          type: string
          description: The player's name
        rating:
          type: number
          description: The rating that the prediction rests on
        provisional:
          type: boolean
          description: Whether that rating is provisional
        expected_points:
          type: number
          description: Points expected in one round
        expected_total:
          type: number
          description: Points expected in the whole session
        win_chance:
          type: number
          description: The chance of winning the session, from 0 to 1
      required:
      - expected_points
      - expected_total
      - name
      - player_id
      - provisional
      - rating
      - win_chance
    PredictionList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Prediction'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    Record:
      type: object
      properties:
        kind:
          type: string
          description: Which record
          enum:
          - best_session
          - worst_session
          - highest_rating
          - biggest_gain
          - most_wins
          - most_sessions
        player_id:
          type: integer
          description: Its holder
        name:
          type: string
          description: The holder's name
        value:
          type: number
          description: The mark
        session_id:
          type:
          - integer
          - 'null'
          description: Where it was set
        date:
          type:
          - string
          - 'null'
          format: date
          description: When it was set
        title:
          type: string
          description: The same, in words
      required:
      - date
      - kind
      - name
      - player_id
      - session_id
      - title
      - value
    RecordList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Record'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    RoundBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        number:
          type: integer
          description: The number that it must get
          minimum: 1
          maximum: 200
        scores:
          type: array
          minItems: 0
          maxItems: 8
          description: One for each player at the table, clockwise
          items:
            anyOf:
            - type: integer
              description: A total
              minimum: 0
            - type: string
              description: '`rest`, or cards joined by `+`'
            - type: array
              minItems: 0
              maxItems: 100
              description: The cards taken; 1 to 20 are Payoos and 40 the Papayoo
              items:
                anyOf:
                - type: string
                - type: integer
        players:
          type: array
          minItems: 0
          maxItems: 8
          description: Whose each score is, if not in seat order
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        tricks:
          type: array
          minItems: 0
          maxItems: 100
          description: 'Instead of scores: each trick, from its leader'
          items:
            type: array
            minItems: 0
            maxItems: 100
            items:
              anyOf:
              - type: string
              - type: integer
        annulled:
          type: boolean
          description: 'Instead of scores: the round keeps its number, but counts nowhere'
        papayoo:
          type:
          - string
          - 'null'
          description: 'The die''s suit: spades, hearts, diamonds or clubs, or in French'
        dealer:
          description: Who dealt, if not the next in turn
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
      additionalProperties: false
    CorrectionBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        number:
          type: integer
          description: The number that it must get
          minimum: 1
          maximum: 200
        scores:
          type: array
          minItems: 0
          maxItems: 8
          description: One for each player at the table, clockwise
          items:
            anyOf:
            - type: integer
              description: A total
              minimum: 0
            - type: string
              description: '`rest`, or cards joined by `+`'
            - type: array
              minItems: 0
              maxItems: 100
              description: The cards taken; 1 to 20 are Payoos and 40 the Papayoo
              items:
                anyOf:
                - type: string
                - type: integer
        players:
          type: array
          minItems: 0
          maxItems: 8
          description: Whose each score is, if not in seat order
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        tricks:
          type: array
          minItems: 0
          maxItems: 100
          description: 'Instead of scores: each trick, from its leader'
          items:
            type: array
            minItems: 0
            maxItems: 100
            items:
              anyOf:
              - type: string
              - type: integer
        annulled:
          type: boolean
          description: 'Instead of scores: the round keeps its number, but counts nowhere'
        papayoo:
          type:
          - string
          - 'null'
          description: 'The die''s suit: spades, hearts, diamonds or clubs, or in French'
        dealer:
          description: Who dealt, if not the next in turn
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
      additionalProperties: false
    TotalsBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        scores:
          type: array
          minItems: 0
          maxItems: 8
          description: Of the whole game, for those at the table
          items:
            anyOf:
            - type: integer
              description: A total
              minimum: 0
            - type: string
              description: '`rest`, or cards joined by `+`'
            - type: array
              minItems: 0
              maxItems: 100
              description: The cards taken; 1 to 20 are Payoos and 40 the Papayoo
              items:
                anyOf:
                - type: string
                - type: integer
        players:
          type: array
          minItems: 0
          maxItems: 8
          description: Whose each score is, if not in seat order
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
      required:
      - scores
      additionalProperties: false
    TotalsCorrectionBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        scores:
          type: array
          minItems: 0
          maxItems: 8
          description: Of the whole game, for those at the table
          items:
            anyOf:
            - type: integer
              description: A total
              minimum: 0
            - type: string
              description: '`rest`, or cards joined by `+`'
            - type: array
              minItems: 0
              maxItems: 100
              description: The cards taken; 1 to 20 are Payoos and 40 the Papayoo
              items:
                anyOf:
                - type: string
                - type: integer
        players:
          type: array
          minItems: 0
          maxItems: 8
          description: Whose each score is, if not in seat order
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
      required:
      - scores
      additionalProperties: false
    NightBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        redraw:
          type: boolean
          description: Replace the last seating, in which nothing was played yet
        different:
          type: boolean
          description: Replace it with other seats, changing the seed if need be
        planned_rounds:
          description: 4 by default; `each` is one for each player
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: string
            enum:
            - each
          - type: 'null'
        until:
          type:
          - integer
          - 'null'
          description: Play until someone has so many points
          minimum: 1
          maximum: 5000
        date:
          type: string
          format: date
          description: Its night, if not tonight
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        friendly:
          type: boolean
          description: A friendly session counts nowhere
        players:
          type: array
          minItems: 0
          maxItems: 500
          description: Whoever came, by id or by name
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        table_size:
          type: integer
          description: The fewest tables of at most so many; 4 by default
          minimum: 3
          maximum: 8
        tables:
          type: integer
          description: Exactly so many tables, instead of a size
          minimum: 1
        seed:
          type: integer
          description: The same seed gives the same draw
          minimum: 0
          maximum: 9007199254740992
        by_division:
          type: boolean
          description: Seat the divisions of that night's league apart
      required:
      - players
      additionalProperties: false
    CancelBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        date:
          type: string
          format: date
          description: Its night, if not tonight or the last one drawn
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
      additionalProperties: false
    DrawBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        redraw:
          type: boolean
          description: Replace the last seating, in which nothing was played yet
        different:
          type: boolean
          description: Replace it with other seats, changing the seed if need be
        date:
          type: string
          format: date
          description: When it is played, if that is another day
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
      additionalProperties: false
    FinalBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        redraw:
          type: boolean
          description: Replace the last seating, in which nothing was played yet
        rounds:
          type: integer
          description: If not as in the rotations
          minimum: 1
          maximum: 200
        date:
          type: string
          format: date
          description: When it is played, if that is another day
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        top:
          type: integer
          description: If not the table size
          minimum: 3
          maximum: 8
      additionalProperties: false
    KnockoutBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        redraw:
          type: boolean
          description: Replace the last seating, in which nothing was played yet
        rounds:
          type: integer
          description: If not as in the rotations
          minimum: 1
          maximum: 200
        date:
          type: string
          format: date
          description: When it is played, if that is another day
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        top:
          type: integer
          description: How many qualify
          minimum: 3
          maximum: 500
        advance:
          type: integer
          description: How many of each table go on
          minimum: 1
          maximum: 4
      additionalProperties: false
    MoveBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        player:
          description: Who moves, or a late entry
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
        table:
          type: integer
          description: Where to
          minimum: 1
      required:
      - player
      - table
      additionalProperties: false
    SeatSwapBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        players:
          type: array
          minItems: 2
          maxItems: 2
          description: Who take each other's seats
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
      required:
      - players
      additionalProperties: false
    LeaveBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        totals:
          type: array
          minItems: 0
          maxItems: 8
          description: On paper, the total so far of each player at the table
          items:
            anyOf:
            - type: integer
              description: A total
              minimum: 0
            - type: string
              description: '`rest`, or cards joined by `+`'
            - type: array
              minItems: 0
              maxItems: 100
              description: The cards taken; 1 to 20 are Payoos and 40 the Papayoo
              items:
                anyOf:
                - type: string
                - type: integer
        players:
          type: array
          minItems: 1
          maxItems: 8
          description: Who leaves
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
      required:
      - players
      additionalProperties: false
    JoinBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        totals:
          type: array
          minItems: 0
          maxItems: 8
          description: On paper, the total so far of each player at the table
          items:
            anyOf:
            - type: integer
              description: A total
              minimum: 0
            - type: string
              description: '`rest`, or cards joined by `+`'
            - type: array
              minItems: 0
              maxItems: 100
              description: The cards taken; 1 to 20 are Payoos and 40 the Papayoo
              items:
                anyOf:
                - type: string
                - type: integer
        players:
          type: array
          minItems: 1
          maxItems: 8
          description: Who joins
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        after:
          description: They sit to the left of this player, instead of last
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
      required:
      - players
      additionalProperties: false
    SwapBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
        players:
          type: array
          minItems: 2
          maxItems: 2
          description: The two players
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        round:
          type: integer
          description: In this round only
          minimum: 1
          maximum: 9007199254740991
      required:
      - players
      additionalProperties: false
    ReplaceBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
        wrong:
          description: The player who was named
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
        right:
          description: The player who sat there
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
      required:
      - right
      - wrong
      additionalProperties: false
    PenaltyBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        player_id:
          description: Who gets it
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
        points:
          type: integer
          description: Added to their total
          minimum: 1
          maximum: 5000
        reason:
          type: string
          description: Why
          minLength: 1
          maxLength: 500
      required:
      - player_id
      - points
      - reason
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          description: Anything else is a 503 problem
          enum:
          - ok
        version:
          type: string
          description: The release of papayoo-league
      required:
      - status
      - version
    SessionList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Session'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    NewSessionBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        planned_rounds:
          description: 4 by default; `each` is one for each player
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: string
            enum:
            - each
          - type: 'null'
        until:
          type:
          - integer
          - 'null'
          description: Play until someone has so many points
          minimum: 1
          maximum: 5000
        date:
          type: string
          format: date
          description: Its night, if not tonight
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        friendly:
          type: boolean
          description: A friendly session counts nowhere
        players:
          type: array
          minItems: 3
          maxItems: 8
          description: Clockwise
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        dealer:
          description: Who deals first, if not the first seat
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740991
          - type: string
            description: A name
            minLength: 1
            maxLength: 80
      required:
      - players
      additionalProperties: false
    SessionChangesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        planned_rounds:
          description: 4 by default; `each` is one for each player
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: string
            enum:
            - each
          - type: 'null'
        until:
          type:
          - integer
          - 'null'
          description: Play until someone has so many points
          minimum: 1
          maximum: 5000
        date:
          type: string
          format: date
          description: Its night, if not tonight
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        friendly:
          type: boolean
          description: A friendly session counts nowhere
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
      additionalProperties: false
    ReasonBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
      additionalProperties: false
    OrderBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        reason:
          type:
          - string
          - 'null'
          description: Why, for the history
          maxLength: 500
        before:
          type: integer
          description: The session of that night that it was played before. Else it is last
          minimum: 1
          maximum: 9007199254740991
      additionalProperties: false
    Identity:
      type: object
      properties:
        club:
          type: string
          description: The same in every copy of one club
        blank:
          type: boolean
          description: It never held anything, and can become any club's copy
        revision:
          type: string
          description: It changes with every write
        hands:
          type: integer
          description: Hands from phones that wait here for an organiser. They do not travel
        state:
          type: string
          description: It changes only with what travels, and is the same in copies that agree
      required:
      - blank
      - club
      - hands
      - revision
      - state
    Counts:
      type: object
      properties:
        added:
          type: integer
          description: How many were added
        changed:
          type: integer
          description: How many were changed
        removed:
          type: integer
          description: How many were removed
        altered:
          type: array
          description: The first few that were changed or removed
          items:
            type: string
      required:
      - added
      - altered
      - changed
      - removed
    Taken:
      type: object
      properties:
        players:
          description: Players
          $ref: '#/components/schemas/Counts'
        sessions:
          description: Sessions
          $ref: '#/components/schemas/Counts'
        leagues:
          description: Leagues
          $ref: '#/components/schemas/Counts'
        tournaments:
          description: Tournaments
          $ref: '#/components/schemas/Counts'
        rounds:
          type: integer
          description: Rounds added, counting those that final totals stand for
        first:
          type:
          - string
          - 'null'
          format: date
          description: The earliest night that changed
        last:
          type:
          - string
          - 'null'
          format: date
          description: The latest night that changed
        new_players:
          type: array
          description: Players added
          items:
            type: string
        same_players:
          type: array
          description: Typed on both copies, and now one player
          items:
            type: string
        history:
          type: integer
          description: Entries added to the history
        conflicts:
          type: integer
          description: How many conflicts are now open
      required:
      - conflicts
      - first
      - history
      - last
      - leagues
      - new_players
      - players
      - rounds
      - same_players
      - sessions
      - tournaments
    Synced:
      type: object
      properties:
        players:
          description: Players
          $ref: '#/components/schemas/Counts'
        sessions:
          description: Sessions
          $ref: '#/components/schemas/Counts'
        leagues:
          description: Leagues
          $ref: '#/components/schemas/Counts'
        tournaments:
          description: Tournaments
          $ref: '#/components/schemas/Counts'
        rounds:
          type: integer
          description: Rounds added, counting those that final totals stand for
        first:
          type:
          - string
          - 'null'
          format: date
          description: The earliest night that changed
        last:
          type:
          - string
          - 'null'
          format: date
          description: The latest night that changed
        new_players:
          type: array
          description: Players added
          items:
            type: string
        same_players:
          type: array
          description: Typed on both copies, and now one player
          items:
            type: string
        history:
          type: integer
          description: Entries added to the history
        conflicts:
          type: integer
          description: How many conflicts are now open
        source:
          type: string
          description: The file, the website, or the token that sent it
        copy:
          type:
          - string
          - 'null'
          description: Where the club was copied to first
        sent:
          description: What changed on the website
          anyOf:
          - $ref: '#/components/schemas/Taken'
          - type: 'null'
        hands:
          type: integer
          description: Hands from phones that wait on the website for an organiser
      required:
      - conflicts
      - copy
      - first
      - hands
      - history
      - last
      - leagues
      - new_players
      - players
      - rounds
      - same_players
      - sent
      - sessions
      - source
      - tournaments
    LinkBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        renew:
          type: boolean
          description: Give it a new link, and stop the old one
      additionalProperties: false
    TableLink:
      type: object
      properties:
        session_id:
          type: integer
          description: The session that it scores
        path:
          type: string
          description: What to add to the site's address. It is a secret
      required:
      - path
      - session_id
    Curtain:
      type: object
      properties:
        night:
          type: string
          format: date
          description: Tonight
        hidden:
          type: boolean
          description: Whether results are hidden
        revealed:
          type: integer
          description: How many of the podium's 3 places are shown, from the third
        since:
          type:
          - string
          - 'null'
          format: date
          description: The first date whose results it hides
        tournament_id:
          type:
          - integer
          - 'null'
          description: Whose prizes it is for, if not the night's
      required:
      - hidden
      - night
      - revealed
      - since
      - tournament_id
    CurtainBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        hidden:
          type: boolean
          description: Whether results are hidden
      required:
      - hidden
      additionalProperties: false
    Timer:
      type: object
      properties:
        ends_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null while no clock runs. It may be past
        paused_seconds:
          type:
          - integer
          - 'null'
          description: What is left of a paused clock
      required:
      - ends_at
      - paused_seconds
    MinutesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        minutes:
          type: integer
          description: How many
          minimum: 1
          maximum: 600
      required:
      - minutes
      additionalProperties: false
    Token:
      type: object
      properties:
        id:
          type: integer
          description: The token
        name:
          type: string
          description: Who or what holds it. The history shows this
        role:
          type: string
          description: What it allows
          enum:
          - reader
          - scorer
          - admin
        created_at:
          type: string
          format: date-time
          description: When it was created
        revoked_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null while it works
      required:
      - created_at
      - id
      - name
      - revoked_at
      - role
    TokenList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    NewTokenBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        name:
          type: string
          description: Who or what will hold it
          minLength: 1
          maxLength: 80
        role:
          type: string
          description: What it allows
          enum:
          - reader
          - scorer
          - admin
      required:
      - name
      - role
      additionalProperties: false
    NewToken:
      type: object
      properties:
        id:
          type: integer
          description: The token
        name:
          type: string
          description: Who or what holds it. The history shows this
        role:
          type: string
          description: What it allows
          enum:
          - reader
          - scorer
          - admin
        created_at:
          type: string
          format: date-time
          description: When it was created
        revoked_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null while it works
        token:
          type: string
          description: The secret. It is shown this once
      required:
      - created_at
      - id
      - name
      - revoked_at
      - role
      - token
    Invitation:
      type: object
      properties:
        token_id:
          type: integer
          description: The token that it acts for. Revoking that ends it
        name:
          type: string
          description: Who is invited
        role:
          type: string
          description: What they may do
          enum:
          - reader
          - scorer
          - admin
        path:
          type: string
          description: Goes after the site's address. It is shown this once
        expires_at:
          type: string
          format: date-time
          description: When it lapses, if it is not used
      required:
      - expires_at
      - name
      - path
      - role
      - token_id
    TournamentList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    NewTournamentBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        scoring:
          type: string
          description: How sessions score; `par` by default
          enum:
          - par
          - average
          - places
          - standard
        best:
          type:
          - integer
          - 'null'
          description: Count only so many sessions
          minimum: 1
          maximum: 10000
        min_sessions:
          type: integer
          description: Needed to be ranked
          minimum: 0
          maximum: 10000
        tie_breaks:
          type: array
          minItems: 0
          maxItems: 6
          description: Tried in this order
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        team_score:
          type: string
          description: Of a team's players' scores; `sum` by default
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Count only so many of a team's players
          minimum: 1
        name:
          type: string
          description: The tournament's name
          minLength: 1
          maxLength: 80
        date:
          type:
          - string
          - 'null'
          format: date
          description: If it is not played on the day of each draw
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        rotations:
          type: integer
          description: 4 by default
          minimum: 1
          maximum: 50
        rounds:
          type: integer
          description: In each session; 4 by default
          minimum: 1
          maximum: 200
        table_size:
          type: integer
          description: The fewest tables of at most so many; 4 by default
          minimum: 3
          maximum: 8
        draw:
          type: string
          description: '`mixed` by default'
          enum:
          - mixed
          - swiss
        seed:
          type: integer
          description: The same seed gives the same draw
          minimum: 0
          maximum: 9007199254740992
        missed:
          type: string
          description: What a missed rotation scores; `worst` by default
          enum:
          - worst
          - par
      required:
      - name
      additionalProperties: false
    TournamentChangesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        scoring:
          type: string
          description: How sessions score; `par` by default
          enum:
          - par
          - average
          - places
          - standard
        best:
          type:
          - integer
          - 'null'
          description: Count only so many sessions
          minimum: 1
          maximum: 10000
        min_sessions:
          type: integer
          description: Needed to be ranked
          minimum: 0
          maximum: 10000
        tie_breaks:
          type: array
          minItems: 0
          maxItems: 6
          description: Tried in this order
          items:
            type: string
            enum:
            - wins
            - head-to-head
            - best-session
            - par
            - average
            - sessions
        team_score:
          type: string
          description: Of a team's players' scores; `sum` by default
          enum:
          - sum
          - mean
        team_best:
          type:
          - integer
          - 'null'
          description: Count only so many of a team's players
          minimum: 1
        name:
          type: string
          description: A new name
          minLength: 1
          maxLength: 80
        date:
          type:
          - string
          - 'null'
          format: date
          description: If it is not played on the day of each draw
          pattern: ^(19|20|21|22|23|24|25|26|27|28|29)[0-9]{2}-[0-9]{2}-[0-9]{2}$
        rotations:
          type: integer
          description: 4 by default
          minimum: 1
          maximum: 50
        rounds:
          type: integer
          description: In each session; 4 by default
          minimum: 1
          maximum: 200
        table_size:
          type: integer
          description: The fewest tables of at most so many; 4 by default
          minimum: 3
          maximum: 8
        draw:
          type: string
          description: '`mixed` by default'
          enum:
          - mixed
          - swiss
        seed:
          type: integer
          description: The same seed gives the same draw
          minimum: 0
          maximum: 9007199254740992
        missed:
          type: string
          description: What a missed rotation scores; `worst` by default
          enum:
          - worst
          - par
      additionalProperties: false
    EntrantList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Entrant'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    EntriesBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        players:
          type: array
          minItems: 0
          maxItems: 500
          description: Ids or names. An unknown name becomes a guest of the club
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
      required:
      - players
      additionalProperties: false
    PinBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        pinned_table:
          type:
          - integer
          - 'null'
          description: The table to stay at, or null
      required:
      - pinned_table
      additionalProperties: false
    GroupBody:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
        group:
          type: string
          description: The group's name
          minLength: 1
          maxLength: 80
        players:
          type: array
          minItems: 0
          maxItems: 500
          description: The players to put in it
          items:
            anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              description: A name
              minLength: 1
              maxLength: 80
        remove:
          type: boolean
          description: Take them out of it instead
        public:
          type: boolean
          description: Whether those with no token see it, and its table
        team:
          type: boolean
          description: Whether it is in the teams' table, as it is at first
        apart:
          type: boolean
          description: Whether it is spread over the tables
      required:
      - group
      additionalProperties: false
    Likeness:
      type: object
      properties:
        sheet:
          type:
          - string
          - 'null'
          description: The workbook's sheet, or the BG Stats play
        line:
          type: integer
          description: Where the session starts in the file; 0 for a play
        date:
          type: string
          format: date
          description: Its date in the file
        session_id:
          type: integer
          description: The stored session that it resembles
      required:
      - date
      - line
      - session_id
      - sheet
    Unapplied:
      type: object
      properties:
        sheet:
          type:
          - string
          - 'null'
          description: The workbook's sheet, or the BG Stats play
        line:
          type: integer
          description: Where the session starts in the file; 0 for a play
        date:
          type: string
          format: date
          description: Its date in the file
        session_id:
          type: integer
          description: The stored session that it resembles
        subject:
          type: string
          description: What differs
          enum:
          - date
          - players
          - points
          - status
          - friendly
          - penalties
          - length
          - weight
          - tournament
          - guest
        in_file:
          type: string
          description: What the file has, in words
        in_club:
          type: string
          description: What the club has and keeps, in words
      required:
      - date
      - in_club
      - in_file
      - line
      - session_id
      - sheet
      - subject
    LookAlike:
      type: object
      properties:
        name:
          type: string
          description: A new player
        similar:
          type: array
          description: Who may be the same person
          items:
            type: string
      required:
      - name
      - similar
    Imported:
      type: object
      properties:
        id:
          type:
          - integer
          - 'null'
          description: To undo it by; null when nothing was stored
        file:
          type: string
          description: The file's name
        sessions:
          type: integer
          description: Sessions added
        rounds:
          type: integer
          description: Rounds added, counting those that final totals stand for
        first:
          type:
          - string
          - 'null'
          format: date
          description: The earliest date added
        last:
          type:
          - string
          - 'null'
          format: date
          description: The latest date added
        extended:
          type: array
          description: Stored sessions that were given more rounds
          items:
            type: integer
        known:
          type: integer
          description: Sessions of the file that the club already had
        left_out:
          type: array
          description: 'Not added: nearly the same as a stored session'
          items:
            $ref: '#/components/schemas/Likeness'
        twins:
          type: array
          description: An imported session of another date or table has the same points. With the same
            players too, it is also in `left_out`, and was not added
          items:
            $ref: '#/components/schemas/Likeness'
        not_applied:
          type: array
          description: What the file says of a stored session or player that the club has otherwise
          items:
            $ref: '#/components/schemas/Unapplied'
        new_players:
          type: array
          description: Players added
          items:
            type: string
        matched_players:
          type: array
          description: Names in the sessions added that were taken for the club's own players
          items:
            type: string
        look_alikes:
          type: array
          description: Possible duplicates
          items:
            $ref: '#/components/schemas/LookAlike'
        reading:
          type: array
          description: How the file was read, in sentences
          items:
            type: string
      required:
      - extended
      - file
      - first
      - id
      - known
      - last
      - left_out
      - look_alikes
      - matched_players
      - new_players
      - not_applied
      - reading
      - rounds
      - sessions
      - twins
    PastImport:
      type: object
      properties:
        id:
          type: integer
          description: The import
        at:
          type: string
          format: date-time
          description: When, in the club's time zone
        actor:
          type: string
          description: The token's name, or the login name at the command line
        file:
          type: string
          description: The file's name
        sessions:
          type: integer
          description: Sessions that it added
        rounds:
          type: integer
          description: Rounds that it added
      required:
      - actor
      - at
      - file
      - id
      - rounds
      - sessions
    PastImportList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PastImport'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page
      required:
      - items
      - next
    Undone:
      type: object
      properties:
        id:
          type: integer
          description: The import
        at:
          type: string
          format: date-time
          description: When, in the club's time zone
        actor:
          type: string
          description: The token's name, or the login name at the command line
        file:
          type: string
          description: The file's name
        sessions:
          type: integer
          description: Sessions that it added
        rounds:
          type: integer
          description: Rounds that it added
        removed_players:
          type: array
          description: Those whom only it had brought
          items:
            type: string
      required:
      - actor
      - at
      - file
      - id
      - removed_players
      - rounds
      - sessions
    Update:
      type: object
      properties:
        kind:
          type: string
          description: What to fetch again. After `club`, anything may have changed
          enum:
          - session
          - player
          - league
          - tournament
          - curtain
          - club
        id:
          type:
          - integer
          - 'null'
          description: Null for the club, the curtain, or a competition since deleted
      required:
      - id
      - kind
    Updates:
      type: object
      properties:
        items:
          type: array
          description: Each thing that changed, once
          items:
            $ref: '#/components/schemas/Update'
        cursor:
          type: string
          description: What to send as `since` next time
        more:
          type: boolean
          description: Whether further changes are waiting already
      required:
      - cursor
      - items
      - more
  responses:
    Malformed:
      description: '`malformed_json`, `bad_request`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 400
            title: The request cannot be read
            code: malformed_json
            detail: The body is not valid JSON, at line 1, column 9.
    Unauthorised:
      description: '`token_needed`, `invalid_token`, `link_lapsed`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 401
            title: A token is needed
            code: invalid_token
            detail: This token is unknown, or was revoked.
      headers:
        WWW-Authenticate:
          $ref: '#/components/headers/WWW-Authenticate'
    Forbidden:
      description: '`forbidden`: the token''s role is not enough'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 403
            title: Not allowed
            code: forbidden
            detail: This needs a token with the role admin, not scorer.
    NotFound:
      description: '`not_found`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 404
            title: Not found
            code: not_found
            detail: There is no session 12.
    Conflict:
      description: 'It does not fit the records as they stand: `needs_confirmation`, `already_done`, `league_closed`,
        or one of the operation''s own problems'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 409
            title: The request conflicts with the club's records
            code: round_conflict
            detail: The next round of session 1 is number 2, not 3.
    TooLarge:
      description: '`body_too_large`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 413
            title: The request is too large
            code: body_too_large
            detail: The body is larger than the limit of 65536 bytes.
    WrongMediaType:
      description: '`unsupported_media_type`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 415
            title: Unsupported media type
            code: unsupported_media_type
            detail: Send the body with the Content-Type application/json.
    Refused:
      description: '`invalid_request` when it does not match this spec. Otherwise it breaks a rule: `invalid_text`,
        `text_too_long`, `idempotency_key_reused`, or one of the operation''s own problems'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 422
            title: The request was refused
            code: invalid_request
            detail: 'players[2]: Give a whole number.'
    TooManyRequests:
      description: '`too_many_requests`: nothing was done. Send it again after `Retry-After`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 429
            title: Too many requests
            code: too_many_requests
            detail: Your network has asked for too much in a short time. Try again in 2 seconds.
      headers:
        Retry-After:
          $ref: '#/components/headers/Retry-After'
    Unavailable:
      description: '`database_busy`, `database_unreachable`, `database_unwritable`, `database_damaged`,
        `disk_full`, `copy_failed`, `no_database`, `not_a_database`, `newer_database`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 503
            title: The database is unavailable
            code: database_busy
            detail: The database is busy. Try again in a moment.
      headers:
        Retry-After:
          $ref: '#/components/headers/Retry-After'
    OtherProblem:
      description: 405 `method_not_allowed`, 400 `bad_request`, 500 `internal_error`
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            status: 405
            title: Method not allowed
            code: method_not_allowed
            detail: This address takes GET, HEAD or OPTIONS.
    NotModified:
      description: The copy with that ETag is current
  parameters:
    Language:
      name: lang
      description: '`en` or `fr`. Else Accept-Language decides, else the server'
      schema:
        type: string
      in: query
    IfNoneMatch:
      name: If-None-Match
      description: The ETag of the copy that the caller holds
      schema:
        type: string
      in: header
    IdempotencyKey:
      name: Idempotency-Key
      description: Any unique text. For 7 days, a repeat gets the first answer again
      schema:
        type: string
        pattern: ^[ -~]{1,255}$
      in: header
  headers:
    ETag:
      description: Send it back as If-None-Match
      schema:
        type: string
    Location:
      description: Where to read what was created
      schema:
        type: string
    Papayoo-Notes:
      description: A JSON list of remarks for the user, such as that a date is in the future
      schema:
        type: string
    Idempotent-Replayed:
      description: '`true` when this is the kept answer to an earlier request'
      schema:
        type: string
    Retry-After:
      description: Seconds to wait before sending it again
      schema:
        type: string
    WWW-Authenticate:
      description: '`Bearer`'
      schema:
        type: string
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Its role is reader, scorer or admin
