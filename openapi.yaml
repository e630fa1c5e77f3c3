openapi: 3.1.0
info:
  description: |
    Scores, leagues, ratings and tournaments of one Papayoo club.

    Reads are public unless the club is private. Writes need a token, made with
    `papayoo-league token create NAME --role scorer`. Any write takes `?dry_run=true`.

    Every error is an RFC 9457 problem with a stable `code`, and its facts as further keys.

    Limits: 65536 bytes of JSON, 80 characters in a name and 500 in a reason,
    200 rounds in a session, 1000 items on a page.
  title: papayoo-league
  version: 1.0.0
servers:
- url: /api/v1
tags:
- name: Players
  description: The club's members and guests
paths:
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
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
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
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
  /players/{player_id}:
    get:
      operationId: show_player
      tags:
      - Players
      summary: Show a player, with their rating, form, figures and head-to-head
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
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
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
        It always needs confirmation. Their results stay, and earlier backups keep the name.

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
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/OtherProblem'
components:
  schemas:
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
          description: Stable, and never translated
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
          description: 'With `invalid_request`: each faulty field'
          items:
            type: object
            properties:
              field:
                type: string
                description: Its path
              detail:
                type: string
                description: What it should be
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
    RatingChange:
      type: object
      properties:
        before:
          type: number
          description: The rating before the session
        after:
          type: number
          description: The rating after its rounds so far
        change:
          type: number
          description: The difference
        expected:
          type: number
          description: The points a round that would have left the rating as it was
        taken:
          type: number
          description: The points a round that were taken
      required:
      - after
      - before
      - change
      - expected
      - taken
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
          description: Its number of players
        rounds:
          type: integer
          description: Its rounds that count
        points:
          type: integer
          description: The player's total, penalties included
        place:
          type:
          - integer
          - 'null'
          description: Null until the session is finished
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
        sessions:
          type: integer
          description: Finished sessions at the same table
        ahead:
          type: integer
          description: Those ended with fewer points than the opponent
        level:
          type: integer
          description: Those ended level
        behind:
          type: integer
          description: Those ended with more points
      required:
      - ahead
      - behind
      - level
      - name
      - player_id
      - sessions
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
        uncertainty:
          type:
          - number
          - 'null'
        provisional:
          type: boolean
        sessions:
          type: integer
          description: Sessions that count
        wins:
          type: number
          description: A session that ended early gives part of a win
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
      - name
      - papayoos
      - points
      - rating_history
      - rounds
      - sessions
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
          maxItems: 50
          description: More names to go by
          items:
            type: string
            description: An alias
            minLength: 1
            maxLength: 80
        remove_aliases:
          type: array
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
          type: integer
          description: The player to keep
          minimum: 1
          maximum: 9007199254740991
      required:
      - into
      additionalProperties: false
    Body:
      type: object
      properties:
        confirm:
          type: boolean
          description: Take it as sent, after a `needs_confirmation` problem
      additionalProperties: false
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
      description: '`token_needed`, `invalid_token`'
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
    Unavailable:
      description: '`database_busy`, `database_unreachable`, `database_unwritable`, `database_damaged`,
        `disk_full`, `no_database`, `not_a_database`, `newer_database`'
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
