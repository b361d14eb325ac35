--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: tablegame_notify(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.tablegame_notify() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN PERFORM pg_notify('tablegame', OLD.id);
    ELSE PERFORM pg_notify('tablegame', NEW.game);
    END IF;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: tablegame_commits; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_commits (
    game text NOT NULL COLLATE pg_catalog."C",
    since integer NOT NULL,
    version integer NOT NULL,
    events text NOT NULL,
    request text COLLATE pg_catalog."C"
);


--
-- Name: tablegame_games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_games (
    id text NOT NULL COLLATE pg_catalog."C",
    header text NOT NULL
);


--
-- Name: tablegame_schema; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_schema (
    version integer NOT NULL
);


--
-- Data for Name: tablegame_commits; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 0, 2, '* dealer 3
* shuffle J 8 Q 10 A K K 4 7 5 6 10 J 9 Q 10 J 3 10 A 8 2 3 Q A 6 5 2 Q A 2 JK 7 JK 5 8 9 4 2 4 9 6 K 4 6 9 8 5 3 J K 7 3 7', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 2, 3, '0 give A', '0 "first"');
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 3, 4, '1 give 3', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 4, 5, '2 give 6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 5, 6, '3 give A', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 6, 7, '0 fold', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 7, 8, '1 A enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 8, 9, '2 A enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 9, 10, '3 fold', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 10, 11, '1 5 b0-b5', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 11, 12, '2 10 c0-c10', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 12, 13, '1 8 b5-b13', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 13, 14, '2 Q c10-d6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 14, 15, '1 9 b13-c6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 15, 16, '2 Q d6-a2', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 16, 17, '1 K enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 17, 18, '2 K enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 18, 19, '0 give A', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 19, 20, '1 give A', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 20, 21, '2 give 2', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 21, 22, '3 give 2', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 22, 23, '0 fold', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 23, 24, '1 2 b0-b2', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 24, 25, '2 A a2-a3', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 25, 26, '3 A enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 26, 27, '1 2 b2-b4', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 27, 28, '2 3 a3-a6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 28, 29, '3 8 d0-d8', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 29, 30, '1 6 b4-b10', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 30, 31, '2 5 a6-a11', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 31, 32, '3 Q d8-a4', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 32, 33, '1 JK enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 33, 34, '2 5 c0-c5', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 34, 35, '3 JK enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 35, 36, '0 give 3', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 36, 37, '1 give 4', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 37, 38, '2 give 2', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 38, 39, '3 give 4', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 39, 40, '0 fold', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 40, 41, '1 4 b0-a12', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 41, 42, '2 3 a11-a14', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 42, 43, '3 4 a4-a0', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 43, 44, '1 6 a12-bh3', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 44, 45, '2 8 a14-b6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 45, 46, '3 4 a0-d12', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 46, 47, '1 9 b10-c3', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 47, 48, '2 K enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 48, 49, '3 5 d0-d5', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 49, 50, '1 J swap c3 b6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 50, 51, '2 K c0-c13', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 51, 53, '3 7 d12-a3
* shuffle 6 10 7 3 10 7 2 8 8 Q 5 K 4 A 4 9 Q Q Q J K 3 10 9 9 9 J 4 8 J 5 A 3 4 J 8 K 5 2 10 3 A JK 5 6 A JK K 7 2 2 7 6 6', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 53, 54, '0 give 3', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 54, 55, '1 give 4', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 55, 56, '2 give A', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 56, 57, '3 give 2', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 57, 58, '1 2 b6-b8', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 58, 59, '2 3 c13-d0', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 59, 60, '3 4 a3-d15', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 60, 61, '0 A enter', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 61, 62, '1 6 b8-b14', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', 62, 63, '2 7 c3-c10', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cc00ddf0399d48c36c35965e16', 0, 130, '* dealer 0
* shuffle AH JC JD 9D 10S KC KS QC 5D QD 5S 4C KD 9C 5H JK QH QS 3H 2S 4S 6H 8C 8H 7S 6S 10H AC 5C 3D 9H 2D 9S 2C AS 2H JS KH 7C 4D AD 7H 8D 3C 3S JH 6C 8S 10D 7D 6D 4H 10C
1 swap 9D stock
1 meld JK=JD QD KD
2 swap 10S stock
2 pass
0 swap KC stock
0 pass
1 swap KS stock
1 pass
2 swap QH stock
2 pass
0 swap JD stock
0 pass
1 swap KC stock
1 pass
2 swap KS stock
2 meld JC QC KC
0 swap 10S stock
0 pass
1 swap JD stock
1 pass
2 swap 9C stock
2 pass
0 swap QH stock
0 pass
1 swap 10S stock
1 pass
2 swap JD stock
2 pass
0 swap 9C stock
0 pass
1 swap QH stock
1 pass
2 swap 10S stock
2 pass
0 swap JD stock
0 pass
1 swap 9C stock
1 pass
2 swap QH stock
2 pass
0 swap 10S stock
0 pass
1 swap JD stock
1 pass
2 swap 9C stock
2 pass
* shuffle JK AS AH 5D 7H AC 3S 9H 3C QC 8S QD 4D 5C 3D 6C 9C KH 5S 2D 7D 6D 6S 7S JD JS 8C 4C JH QH 2H 10C 6H 10H 7C 8D 8H 2C JC 5H 4S AD 9S 10D 10S KC 3H 9D 2S KS KD 4H QS
2 swap QC discard
2 meld JK=3D 4D 5D 6D
0 swap 8S stock
0 add 1 2D
1 swap QD stock
1 add 1 7D
2 swap 6C stock
2 pass
0 swap 6S stock
0 pass
1 swap KH stock
1 pass
2 swap QD stock
2 pass
0 swap 9C stock
0 pass
1 swap 8S stock
1 pass
2 swap KH stock
2 pass
0 swap QD stock
0 pass
1 swap 9C stock
1 pass
2 swap 8S stock
2 pass
0 swap KH stock
0 pass
1 swap QD stock
1 pass
2 swap 9C stock
2 pass
0 swap 8S stock
0 pass
1 swap KH stock
1 pass
* shuffle 10H 4D 10S 6H 8D KH 4S 5S KS AC 3C 3D QS 6S QH 8H JK 7C 7S 9H AD 3H KD 7H 2C 5H 10D 4H 2D QC JC 6C 7D 9D 8C JD 10C 4C 3S 2H AS 8S JS 9C 9S AH 5C 5D QD JH KC 6D 2S
0 swap QS stock
0 pass
1 swap 9H discard
1 meld JK=4S 5S 6S
2 swap 10S stock
2 pass
0 swap KD discard
0 meld 8H 9H 10H
1 swap 8D stock
1 pass
2 swap 7C discard
2 meld KD KH KS
0 swap 6H stock
0 add 1 7S
1 swap 10S stock
1 pass
2 swap QH stock
2 pass
0 swap 8D stock
0 pass
1 swap 6H stock
1 pass
2 swap 10S stock
2 pass
0 swap QH stock
0 pass
1 swap 8D stock
1 pass
2 swap QS stock
2 pass
0 swap 10S stock
0 pass
1 swap QH stock
1 pass
2 swap 8D stock
2 pass
0 swap QS stock
0 pass
1 swap 10S stock
1 pass
2 swap QH stock
2 pass
0 swap 8D stock
0 pass', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cc062192a179a09b4a91d17038', 0, 25, '3 swap JS stock
3 pass
0 swap JD discard
0 pass
1 swap 9D stock
1 pass
2 swap 5S stock
2 pass
3 swap QS discard
3 pass
0 swap 10S stock
0 pass
1 swap AC discard
1 pass
2 swap KD discard
2 pass
3 swap QH discard
3 pass
0 swap AH discard
0 pass
1 swap 4D stock
1 add 1 2D
2 swap AD stock
2 pass
3 swap 9S discard', NULL);
INSERT INTO public.tablegame_commits VALUES ('06636dd1cc062192a179a09b4a91d17038', 25, 26, '"! 2 two\nlines"', NULL);


--
-- Data for Name: tablegame_games; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_games VALUES ('06636dd1cb51e93dd8ff2a19218edf52b8', '{"format": 1, "ruleset": {"name": "keezen", "version": 1, "options": {"team_size": 2, "packs": null, "first_dealer": null}}, "variants": [{"name": "keezen-jokers", "version": 1, "options": {"jokers": 2}}], "players": ["Anne", "Bruno", "Chlo\u00e9", "Daan"], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_games VALUES ('06636dd1cc00ddf0399d48c36c35965e16', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 30, "stock_return": "top"}}, "variants": [{"name": "rachat", "version": 1, "options": {"lives": 3}}], "players": ["Seat 0", "Seat 1", "Seat 2"], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_games VALUES ('06636dd1cc062192a179a09b4a91d17038', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "players": ["Zo\u00eb #1", "Bruno\n", "0", "Daan"], "position": {"hands": [["2C", "KC", "JD", "3H", "4S", "10S", "KS"], ["AC", "4C", "8C", "2D", "9D", "5H", "KH"], ["JC", "QC", "KD", "5S"], ["5C", "9C", "6H", "QH", "9S", "JS", "QS"]], "stock": ["7C", "4D", "AD", "7H", "8D", "3C", "3S", "JH", "6C", "8S", "10D", "7D", "6D", "4H", "10C"], "discard": ["AH"], "melds": [["3D", "JK=4D", "5D"]], "turn": 3, "phase": "swap", "dealer": 1, "totals": [0, 0, 0, 0], "idle": 1, "progress": false, "round": 1, "last_round": null, "over": false}, "language": "fr", "meta": {"date": "1 May", "table: 2": "by the window"}, "notes": {"0": "two\nlines", "7": "\u2665"}}');


--
-- Data for Name: tablegame_schema; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_schema VALUES (1);


--
-- Name: tablegame_commits tablegame_commits_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_commits
    ADD CONSTRAINT tablegame_commits_pkey PRIMARY KEY (game, since);


--
-- Name: tablegame_games tablegame_games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_games
    ADD CONSTRAINT tablegame_games_pkey PRIMARY KEY (id);


--
-- Name: tablegame_requests; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_requests ON public.tablegame_commits USING btree (game, request) WHERE (request IS NOT NULL);


--
-- Name: tablegame_games tablegame_deleted; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER tablegame_deleted AFTER DELETE ON public.tablegame_games FOR EACH ROW EXECUTE FUNCTION public.tablegame_notify();


--
-- Name: tablegame_commits tablegame_moved; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER tablegame_moved AFTER INSERT ON public.tablegame_commits FOR EACH ROW EXECUTE FUNCTION public.tablegame_notify();


--
-- Name: tablegame_commits tablegame_commits_game_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_commits
    ADD CONSTRAINT tablegame_commits_game_fkey FOREIGN KEY (game) REFERENCES public.tablegame_games(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


