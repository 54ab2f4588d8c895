"""Who may do what, at a private tournament of the organiser's. Every example acts for red, or for `p1` who plays red.

In a public tournament anyone may also read whatever needs no token, and nothing else changes.
"""

ADMIN = {"admin"}
OWNERS = ADMIN | {"organiser"}
OFFICIALS = OWNERS | {"judge"}
ORGANISERS = OWNERS | {"rival organiser"}
FOR_RED = OWNERS | {"scorekeeper", "red seat", "red player"}
IN_TOURNAMENT = OFFICIALS | {"app", "red player", "idle player"}
IN_GAME = IN_TOURNAMENT | {"scorekeeper", "red seat", "blue seat"}
SIGNED_IN = IN_GAME | {"neighbouring scorekeeper", "rival organiser", "rival judge", "rival app"}
ANYONE = SIGNED_IN | {"nobody"}

_TABLE = [
    (
        ANYONE,  # Each list holds only what its reader may see.
        """list_missions get_mission get_mission_statistics list_games list_disputes list_tournaments get_feed
        list_player_history get_head_to_head list_keys get_health get_readiness get_metrics
        list_scoring_presets get_mission_layout get_setup_form list_mission_examples get_mission_schema""",
    ),
    (SIGNED_IN, "get_own_token preview_mission read_roster"),
    (
        IN_GAME,
        """get_game get_game_rules list_game_entries list_rulings get_ruling get_board explain_score export_game
        audit_game list_game_disputes get_dispute get_case_file preview_what_if preview_placement
        stream_game create_game_ticket get_game_rosters get_proposal save_game""",
    ),
    (
        IN_TOURNAMENT,
        """get_tournament list_tournament_entries export_tournament list_players get_player list_rounds get_round
        list_penalties get_results get_standings explain_standing stream_tournament create_tournament_ticket
        list_extras get_table_result get_overview save_tournament""",
    ),
    (IN_GAME, "get_game_table"),
    (IN_GAME, "list_photos get_photo get_dispute_photo get_report get_board_png"),
    (OWNERS, "get_game_link make_game_link revoke_game_link"),
    (FOR_RED, "add_photo add_dispute_photo"),
    (OWNERS | {"red seat", "red player"}, "erase_photo erase_dispute_photo"),
    (OWNERS, "get_mission_file list_mission_versions"),
    (
        IN_TOURNAMENT,  # The code of the sign-up link opens the first two to anyone.
        """get_invitation sign_up
        get_player_lists list_army_lists get_clock get_player_card list_tournament_history""",
    ),
    (OWNERS | {"red player"}, "hand_in_list hand_in_edited_list withdraw_lists"),
    (OFFICIALS, "list_sign_ups check_in_players set_clock"),
    (
        OWNERS,
        """change_details open_sign_up close_sign_up admit_sign_ups decline_sign_ups drop_absent_players seal_lists
        reveal_lists get_tournament_links invite_spectators dismiss_spectators make_tournament_public
        make_game_public get_game_tokens""",
    ),
    (FOR_RED, "post_action post_action_batch open_dispute make_statement appeal_verdict withdraw_dispute"),
    (FOR_RED, "preview_action_batch preview_proposal propose_correction answer_proposal"),
    (OWNERS | {"red seat", "red player"}, "erase_game_person"),
    (OFFICIALS | {"red player"}, "enter_extras"),
    (OWNERS | {"red player"}, "drop_player erase_tournament_person"),
    (
        OFFICIALS,
        """preview_verdict give_verdict preview_correction correct_game
        enter_result withdraw_result give_penalty lift_penalty""",
    ),
    (
        ORGANISERS,
        """create_game add_mission import_game create_tournament import_tournament create_token list_tokens
        get_backups""",
    ),
    (ORGANISERS | {"app", "rival app"}, "create_webhook list_webhooks"),
    (
        OWNERS,
        """fork_game change_tournament finish_tournament reopen_tournament enter_player import_players change_player
        return_player appoint_judge dismiss_judge publish_round add_table cancel_round get_table_slips revoke_token
        get_webhook change_webhook delete_webhook rotate_webhook_secret list_deliveries redeliver_message
        ping_webhook list_mentions""",
    ),
    (ANYONE, "list_seasons"),
    (ORGANISERS, "create_season list_people"),
    (IN_TOURNAMENT, "get_person"),
    (
        OWNERS,
        """get_season change_season delete_season get_season_standings explain_season_standing get_person_identity
        join_people part_namesakes undo_identity_decision list_person_mentions erase_person""",
    ),
    (ADMIN, "download_backup rotate_key"),
]
ALLOWED = [(name, people) for people, names in _TABLE for name in names.split()]

# What a public game or tournament opens to any token, besides what it opens to anyone.
OPENED_BY_PUBLICITY = {
    "preview_what_if": SIGNED_IN,
    "preview_placement": SIGNED_IN,
    "create_game_ticket": SIGNED_IN,
    "create_tournament_ticket": SIGNED_IN,
    "fork_game": ORGANISERS,
}
