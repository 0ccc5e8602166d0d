"""The command line as a script sees it. Run as: test_program.py PROGRAM [TEST...]"""

import json
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
FOLDER = tempfile.TemporaryDirectory()
HERE = Path(FOLDER.name)
MODELS = ["bracket-00001", "figure-00004", "gear-00000", "lever-00005"]
FILES = [f"models/{name}.ply" for name in MODELS]
DEMO = []


def run(*words, status=0, **options):
    done = subprocess.run([PROGRAM, *map(str, words)], cwd=HERE, capture_output=True, text=True,
                          **options)
    assert done.returncode == status, (words, done.returncode, done.stderr)
    return done


def ask(*words, status=0):
    return [json.loads(line) for line in run(*words, "--json", status=status).stdout.splitlines()]


def names(answer):
    return [result["model"] for result in answer["results"]]


def stored(database, *words):
    return [line["model"] for line in ask("list", database, *words)]


def setUpModule():
    DEMO.extend(ask("demo", "."))
    rows = "".join(f"{name},{maker}\n" for name, maker in zip(MODELS, "aabb"))
    (HERE / "makers.csv").write_text("model,maker\n" + rows)
    run("index", "small.db", *FILES, "--metadata", "makers.csv")


def tearDownModule():
    FOLDER.cleanup()


class Calls(unittest.TestCase):
    def test_demo_names_each_part_and_no_stranger(self):
        self.assertEqual([names(line)[0] if line["match"] else None for line in DEMO],
                         [line["truth"] for line in DEMO])
        self.assertIsNone(DEMO[-1]["truth"])
        self.assertFalse(DEMO[-1]["ambiguous"])
        self.assertIn("other files", run("demo", "models", status=2).stderr)

    def test_detect_tracks_frames_and_teach_stores_a_model(self):
        camera = ["--intrinsics", "525,525,319.5,239.5"]
        first, lost, last = ask("detect", "demo.db", "frame.png", "none.png", "frame.png", *camera,
                                "--track", status=1)
        ids = [{found["id"]: found["model"] for found in each["results"]} for each in (first, last)]
        self.assertIn("error", lost)
        self.assertEqual(ids[0], ids[1])
        self.assertEqual(len(ids[0]), len(DEMO) - 1)
        teach = ["teach", "taught.db", "thing", "frame.png", "frame.png", *camera]
        [taught] = ask(*teach)
        self.assertIn("underside", taught["missing_sides"])
        self.assertEqual(stored("taught.db"), ["thing"])
        self.assertIn("from 2 to 64", run(*teach[:4], *camera, status=2).stderr)

    def test_detect_finds_the_stored_parts_in_the_demos_depth_image(self):
        frame = ["detect", "demo.db", "frame.png", "--intrinsics", "525,525,319.5,239.5"]
        answer = ask(*frame, "--indices")[0]
        self.assertCountEqual(names(answer), [line["truth"] for line in DEMO[:-1]])
        for result in answer["results"]:
            self.assertEqual(len(result["indices"]), result["points"])
        run(*frame, "--among", "figure-00004", "--bop", "poses.csv", status=1)  # No image number.
        (HERE / "000012.png").write_bytes((HERE / "frame.png").read_bytes())
        run(*frame[:2], "000012.png", *frame[3:], "--among", "figure-00004", "--bop", "poses.csv")
        row = (HERE / "poses.csv").read_text().splitlines()[1].split(",")
        self.assertEqual(row[:3], ["0", "12", "4"])
        pose = answer["results"][names(answer).index("figure-00004")]["pose"]
        self.assertAlmostEqual(float(row[5].split()[2]), 1000 * pose[11], delta=1)
        self.assertGreater(float(row[6]), 0)

    def test_every_command_has_an_example_a_man_page_and_completion(self):
        script = run("manual", "bash").stdout + """
            offer() { COMP_WORDS=(shapeseek "$@"); COMP_CWORD=$#; _shapeseek
                      echo "${COMPREPLY[*]}"; }
            offer ''; offer index --pr; offer index --unit m; offer index --like ''"""
        offers = subprocess.check_output(["bash", "-c", script], text=True).splitlines()
        self.assertEqual(offers[1:], ["--prune", "m mm", ""])
        commands = [word for word in offers[0].split() if word[0] != "-"]
        self.assertIn("identify", commands)
        page = run("manual", "man").stdout
        for command in commands:
            self.assertIn(f"shapeseek {command}", run(command, "--help").stdout.split("Example")[1])
            self.assertIn(f".SS \\&shapeseek {command}", page)

    def test_a_wrong_call_exits_with_2(self):
        scan = ["identify", "small.db", "scans/2.pcd"]
        for words in ([], ["identfy"], ["identify", "small.db"], [*scan, "--top", "0"],
                      [*scan, "--top", "-1"], [*scan, "--unit", "cubit"], [*scan, "--among", "x"],
                      [*scan, "--sensor", "1,2"], [*scan, "--where", "makr=a"]):
            done = run(*words, status=2)
            self.assertTrue(done.stderr and not done.stdout, words)

    def test_a_bad_file_fails_alone_and_in_order(self):
        (HERE / "bad.pcd").write_text("<html>")
        files = ["scans/2.pcd", "bad.pcd", "./scans/3.pcd", "no such.pcd"]
        for command in (["identify", "small.db"], ["search", "small.db"], ["info"]):
            done = run(*command, *files, "--json", status=1)
            lines = [json.loads(line) for line in done.stdout.splitlines()]
            self.assertEqual([line["query"] for line in lines], files)
            self.assertEqual(["error" in line for line in lines], [False, True, False, True])
            self.assertIn("bad.pcd: ", done.stderr)

    def test_a_mistyped_database_is_not_created(self):
        for words in (["identify", "scans/2.pcd"], ["search", "scans/2.pcd"], ["list"], ["info"],
                      ["remove", "x"], ["export", "x"], ["index", "nothing/"], ["merge", "x.db"]):
            run(words[0], "typo.db", *words[1:], status=1)
        self.assertEqual(list(HERE.glob("typo.db*")), [])

    def test_a_model_in_place_of_the_database_is_not_overwritten(self):
        before = (HERE / FILES[0]).read_bytes()
        self.assertIn("database comes first", run("index", *FILES, status=1).stderr)
        self.assertEqual((HERE / FILES[0]).read_bytes(), before)


class Workshop(unittest.TestCase):
    def test_a_script_tells_pass_from_fail(self):
        call = ["inspect", "demo.db", "worn.stl", "--unit", "mm", "--check"]
        [answer] = ask(*call, "--tolerance", "0.5", status=3)
        self.assertEqual((answer["outcome"], names(answer)[0]), ("fail", "flange-00002"))
        self.assertAlmostEqual(answer["deviation"]["min"], -1.5, delta=0.15)
        self.assertEqual(ask(*call, "--tolerance", "20", status=3)[0]["outcome"], "incomplete")
        run(*call, "--tolerance", "20", "--min-scanned", "0.5")

    def test_each_scan_gets_a_row_and_a_file(self):
        run("inspect", "demo.db", "worn.stl", "gone.stl", "--unit", "mm", "--csv", "lot.csv",
            "--deviations", "wear", status=1)
        rows = [line.split(",")[:2] for line in (HERE / "lot.csv").read_text().splitlines()]
        self.assertEqual(rows, [["scan", "outcome"], ['"worn.stl"', "fail"],
                                ['"gone.stl"', "error"]])
        self.assertGreater(ask("info", "wear/worn.deviation.ply")[0]["triangles"], 1000)

    def test_a_stored_model_is_not_its_own_substitute(self):
        [answer] = ask("search", "small.db", MODELS[0], "--true-size")
        self.assertEqual(sorted(names(answer)), MODELS[1:])


class Outputs(unittest.TestCase):
    # For each command that has an output: a call whose last word is an input.
    CALLS = {"identify": ["small.db", "scans/2.pcd"], "detect": ["small.db", "scans/2.pcd"],
             "search": ["small.db", "scans/2.pcd"], "duplicates": ["small.db"],
             "evaluate": ["small.db", "--poses", "scans.csv"],
             "export": ["small.db", MODELS[0]], "scan": [FILES[0]],
             "match": ["--database", "small.db", *FILES[:2]],
             "classify": ["small.db", "scans/2.pcd"], "inspect": ["small.db", "scans/2.pcd"]}

    def output_options(self):
        for command in re.findall(r"^  ([a-z]+) ", run("--help").stdout, re.MULTILINE):
            others, _, outputs = run(command, "--help").stdout.partition("Outputs:")
            self.assertNotRegex(others, r"[A-Z.a-z]  +(Also write|Write|Draw) (?!text)")
            for option in re.findall(r"(?:^  |,)(--[a-z-]+) [A-Z]", outputs.split("Example")[0],
                                     re.MULTILINE):
                yield command, option

    def test_no_output_replaces_the_database_an_input_or_a_file_of_another_kind(self):
        (HERE / "link.csv").symlink_to("small.db")
        (HERE / "hard.ply").hardlink_to(HERE / "small.db")
        options = list(self.output_options())
        self.assertGreater(len(options), 10)
        for command, option in options:
            call = self.CALLS[command]
            targets = ["small.db", "link.csv", "hard.ply", "makers.csv", "frame.png"]
            for target in targets + [word for word in call[-1:] if (HERE / word).exists()]:
                before = (HERE / target).read_bytes()
                self.assertIn(target, run(command, *call, option, target, status=2).stderr)
                self.assertEqual((HERE / target).read_bytes(), before, (command, option, target))

    def test_no_output_replaces_the_file_of_a_stored_model(self):
        before = (HERE / FILES[1]).read_bytes()
        for call in ("export", "small.db"), ("scan", "--database", "small.db"):
            self.assertIn(MODELS[1], run(*call, MODELS[0], "-o", FILES[1], status=2).stderr)
        self.assertEqual((HERE / FILES[1]).read_bytes(), before)

    def test_an_output_in_a_missing_folder_is_refused_before_any_work(self):
        done = run("identify", "small.db", "scans/2.pcd", "--report", "gone/a.html", status=2)
        self.assertEqual((done.stdout, "folder" in done.stderr), ("", True))

    def test_an_output_replaces_its_own_earlier_one_unless_that_is_an_input(self):
        for _ in range(2):
            run("identify", "small.db", "scans/2.pcd", "--aligned", "again", "--report", "a.html")
            run("match", *FILES[:2], "-o", "pairs.csv")
        run("identify", "small.db", "scans/2.pcd", "again/2.scan.ply", "--aligned", "again",
            status=2)
        run("match", *FILES[:2], "--database", "small.db", "-o", "small.db-wal", status=2)


class Queries(unittest.TestCase):
    def test_a_scan_of_an_exported_model_is_found_in_its_pose(self):
        run("export", "small.db", "lever-00005")
        self.assertIn("exists", run("export", "small.db", "lever-00005", status=1).stderr)
        [truth] = ask("scan", "lever-00005.ply", "--direction", "1,2,3", "--noise", "0.0002")
        [answer] = ask("identify", "small.db", truth["output"], "--top", 1, "--aligned", "view")
        self.assertEqual((answer["match"], names(answer)), (True, ["lever-00005"]))
        for found, true in zip(answer["results"][0]["pose"], truth["pose"]):
            self.assertAlmostEqual(found, true, delta=0.02)
        scan, model = ask("info", *(f"view/lever-00005-scan.{k}.ply" for k in ("scan", "model")))
        for axis in range(3):
            self.assertGreater(scan["min"][axis], model["min"][axis] - 0.003)
            self.assertLess(scan["max"][axis], model["max"][axis] + 0.003)

    def test_a_sensor_kind_and_a_least_probability_are_taken(self):
        run("scan", FILES[1], "--sensor-kind", "stereo", "-o", "stereo.pcd")
        [answer] = ask("identify", "small.db", "stereo.pcd", "--min-probability", 0.5)
        self.assertEqual((answer["match"], names(answer)[0]), (True, MODELS[1]))
        [answer] = ask("identify", "small.db", "stereo.pcd", "--min-probability", 1)
        self.assertFalse(answer["match"])
        self.assertIn(MODELS[1], answer["reason"])
        self.assertGreater(answer["results"][0]["probability"], 0.5)

    def test_a_stated_unit_gives_the_scale(self):
        run("export", "small.db", "lever-00005", "--scale", 1000, "-o", "mm.stl")
        run("scan", "mm.stl", "--direction", "1,2,3", "-o", "mm.xyz")
        self.assertFalse(ask("identify", "small.db", "mm.xyz")[0]["match"])
        [answer] = ask("identify", "small.db", "mm.xyz", "--unit", "mm", "--sensor", "0,0,0")
        self.assertEqual((answer["match"], names(answer)[0]), (True, "lever-00005"))
        self.assertAlmostEqual(answer["results"][0]["scale"], 1000)

    def test_filters_narrow_every_command(self):
        sizes = sorted((line["diameter"], line["model"]) for line in ask("list", "small.db"))
        for words, wanted in ((["--where", "Maker=b"], MODELS[2:]),
                              (["--among", ",".join(MODELS[1:3])], MODELS[1:3]),
                              (["--min-size", sizes[-1][0] * 0.999], [sizes[-1][1]])):
            self.assertEqual(stored("small.db", *words), wanted)
            self.assertCountEqual(names(ask("search", "small.db", FILES[0], *words)[0]), wanted)
            for answer in ask("identify", "small.db", "scans/2.pcd", "scans/3.pcd", *words):
                self.assertLessEqual(set(names(answer)), set(wanted))

    def test_duplicates_groups_a_copy_and_no_larger_part(self):
        self.assertEqual(run("duplicates", "small.db").stdout, "no duplicates\n")
        run("export", "small.db", "lever-00005", "-o", "copy.stl")
        run("export", "small.db", "lever-00005", "--scale", 1.05, "-o", "larger.stl")
        run("index", "copies.db", FILES[3], "copy.stl", "larger.stl", "--only", "search")
        [group] = ask("duplicates", "copies.db")
        self.assertEqual([line["model"] for line in group["models"]], ["copy", "lever-00005"])
        refusal = run("duplicates", "copies.db", "--tolerance", 1, status=2)
        self.assertIn("tolerance", refusal.stderr)

    def test_threads_change_no_answer(self):
        run("index", "serial.db", *reversed(FILES), "--metadata", "makers.csv", "--threads", 1)
        for command in ("identify", "search"):
            self.assertEqual(ask(command, "serial.db", "scans/2.pcd", "--threads", 1),
                             ask(command, "small.db", "scans/2.pcd"))


class Evaluation(unittest.TestCase):
    def test_identify_is_scored_against_true_poses(self):
        rows = (HERE / "scans.csv").read_text().splitlines()
        wrong_pose = rows[3].rsplit(",", 1)[0] + "," + rows[2].rsplit(",", 1)[1]
        (HERE / "truth.csv").write_text("\n".join([rows[0], rows[2], wrong_pose, rows[4], rows[7],
                                                   "gone.pcd,gear-00000,"]))
        failure, figures = ask("evaluate", "small.db", "--poses", "truth.csv", "--withhold",
                               status=1)
        self.assertEqual(failure["query"], "gone.pcd")
        self.assertEqual([figures[name] for name in ("scans", "top1", "sure", "wrong_match",
                                                     "strangers", "false_match", "missed")],
                         [4, 0.75, 0.5, 0.25, 4, 0, ["scans/3.pcd", "gone.pcd"]])
        self.assertLess(figures["median_degrees"], 0.5)

    def test_detect_lists_a_free_part_of_a_bin_first(self):
        frame = ["detect", "demo.db", "bin.png", "--intrinsics", "525,525,319.5,239.5"]
        results = ask(*frame, "--order", "pick")[0]["results"]
        self.assertEqual({result["model"] for result in results}, {"lever-00005"})
        self.assertEqual(results[0]["covered_by"], [])
        self.assertGreater(results[0]["visible"], 0.9)
        self.assertNotEqual(results[-1]["covered_by"], [])
        self.assertLess(results[-1]["visible"], 0.9)
        self.assertTrue(0 < results[0]["covariance"][14] < 0.003**2)
        run(*frame, "--order", "top", status=2)

    def test_detect_is_scored_against_true_poses(self):
        rows = (HERE / "scans.csv").read_text().splitlines()
        absent = "scans/2.pcd,lever-00005,1 0 0 0 0 1 0 0 0 0 1 9"
        (HERE / "scenes.csv").write_text("\n".join(["scene,model,pose", rows[2], absent]))
        [figures] = ask("evaluate", "small.db", "--poses", "scenes.csv")
        self.assertEqual((figures["objects"], figures["recall"], figures["precision"]), (2, 0.5, 1))

    def test_bop_results_are_scored_against_bop_truth(self):
        (HERE / "bop/000002").mkdir(parents=True)
        run("export", "small.db", "lever-00005", "--scale", 1000, "-o", "bop/obj_000005.ply")
        run("index", "bop.db", "bop/obj_000005.ply", "--unit", "mm", "--only", "identify")
        truth = [{"obj_id": 5, "cam_R_m2c": [1, 0, 0, 0, 1, 0, 0, 0, 1], "cam_t_m2c": [x, 0, 900]}
                 for x in (0, 400)]
        (HERE / "bop/000002/scene_gt.json").write_text(json.dumps({"7": truth}))
        (HERE / "bop.csv").write_text("scene_id,im_id,obj_id,score,R,t,time\n" + "".join(
            f"{scene},7,5,1,1 0 0 0 1 0 0 0 1,{x} 0 900,-1\n"
            for scene, x in ((2, 0.5), (2, 0.5), (2, 430), (2, 800), (3, 400))))
        [figures] = ask("evaluate", "bop.db", "--poses", "bop/000002/scene_gt.json",
                        "--results", "bop.csv")
        self.assertEqual((figures["recall"], figures["precision"]), (0.5, 0.25))
        self.assertAlmostEqual(figures["median_distance"], 0.0005, delta=1e-5)


class Upkeep(unittest.TestCase):
    def test_remove_goes_on_past_an_unknown_name(self):
        shutil.copy(HERE / "small.db", HERE / "fewer.db")
        lines = ask("remove", "fewer.db", "unknown", MODELS[0], status=1)
        self.assertEqual(["error" in line for line in lines], [True, False])
        self.assertCountEqual(names(ask("search", "fewer.db", FILES[0])[0]), MODELS[1:])

    def test_the_models_of_a_lost_folder_are_removed_only_on_purpose(self):
        shutil.copytree(HERE / "scans", HERE / "drive/mounted")
        run("index", "drive.db", "drive", "--only", "identify", "--exclude", "[3-9].pcd")
        shutil.rmtree(HERE / "drive/mounted")
        self.assertIn("--from", run("index", "drive.db", "drive", "--prune").stderr)
        self.assertEqual(stored("drive.db"), ["mounted/1", "mounted/2"])
        run("remove", "drive.db", "--from", "drive/mounted")
        self.assertEqual(stored("drive.db"), [])

    def test_merged_shards_answer_as_one_run_does(self):
        files = sorted(HERE.glob("models/*"))[::3]
        run("index", "whole.db", *files, "--like", "small.db")
        for i in range(2):
            run("index", f"shard{i}.db", *files[i::2], "--like", "small.db")
        run("merge", "merged.db", "shard1.db", "shard0.db")
        self.assertEqual(ask("list", "merged.db"), ask("list", "whole.db"))
        for command in ("identify", "search"):
            queries = ["scans/1.pcd", "scans/2.pcd", files[0]]
            self.assertEqual(ask(command, "merged.db", *queries),
                             ask(command, "whole.db", *queries))

    def test_verify_finds_damage(self):
        self.assertEqual(ask("info", "small.db", "--verify")[0]["models"], 4)
        frame = b"\x28\xb5\x2f\xfd"  # How each model's geometry starts.
        (HERE / "damaged.db").write_bytes((HERE / "small.db").read_bytes().replace(frame, b"oops"))
        self.assertIn("restore a copy", ask("info", "damaged.db", "--verify", status=1)[0]["error"])

    def test_the_same_command_finishes_a_stopped_index(self):
        for stop in (signal.SIGINT, signal.SIGKILL):
            words = ["index", f"{stop.name}.db", *FILES, "--metadata", "makers.csv"]
            with subprocess.Popen([PROGRAM, *words], cwd=HERE, stderr=subprocess.PIPE) as writer:
                while writer.poll() is None and not (HERE / f"{stop.name}.db-wal").exists():
                    time.sleep(0.002)
                writer.send_signal(stop)
            self.assertIn(writer.returncode, (-stop, 0))  # It may have finished first.
            run(*words)
            self.assertEqual({line["status"] for line in ask(*words)}, {"unchanged"})
            self.assertEqual(ask("identify", words[1], "scans/2.pcd"),
                             ask("identify", "small.db", "scans/2.pcd"))
            self.assertEqual(len(list(HERE.glob(f"{stop.name}.db*"))), 1)

    def test_an_output_to_stdout_is_added_to_a_redirected_file(self):
        log = HERE / "log.txt"
        log.write_text("earlier\n")
        with log.open("a") as stream:
            subprocess.run([PROGRAM, "match", FILES[0], FILES[0], "-o", "/dev/stdout"], cwd=HERE,
                           stdout=stream, check=True)
        self.assertRegex(log.read_text(), r"^earlier\n.*score")

    def test_a_limit_on_file_size_is_a_full_disk(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
        done = run("index", "full.db", *FILES, status=1, preexec_fn=limit)
        self.assertIn("free space", done.stderr)
        run("index", "full.db", *FILES)
        self.assertEqual(ask("info", "full.db", "--verify")[0]["waiting"], 0)
        self.assertEqual(stored("full.db"), MODELS)


if __name__ == "__main__":
    unittest.main()
