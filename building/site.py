"""Puts the site together: the page, its scripts and its service worker."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import shutil
import sys
from pathlib import Path
from typing import Any

from .install import set_up
from .notices import notices_page
from .runtime import add_runtime, source_wheels
from .steps import DIST, WEB, digest, fill, run


def build_site() -> None:
    set_up("site")
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    add_service_worker(DIST, add_page(DIST, add_runtime(DIST)))
    (DIST / ".nojekyll").touch()
    print("The site is in dist/", flush=True)


def add_page(site: Path, runtime: dict[str, Any]) -> str:
    """Add the scripts, the styles and index.html, and return the name of its content-named copy."""
    bundle = json.loads(run("node", "tools/bundle.mjs", site, cwd=WEB, capture=True))
    entries, packages = bundle["entries"], [WEB / package for package in bundle["packages"]]
    _, *other_wheels = source_wheels()
    notices = write_named(site, "notices", notices_page(packages, other_wheels))
    computed = json.loads(run(sys.executable, "-m", "web.tools.start", capture=True))
    start = computed["start"]
    frame_script = minified("code/frame.js")
    sandbox = {
        "frame": fill("code/frame.html", script=frame_script, script_hash=allowing(frame_script)),
        "inside": write_named(site, "inside", minified("code/inside.js"), "js"),
        "styles": entries["styles/code.css"][0],
    }
    for lang in start["words"]:
        computed["packs"][f"code-{lang}"] |= sandbox
    start["packs"] = {
        name: write_named(site, name, compact(pack), "json")
        for name, pack in computed["packs"].items()
    }
    start |= {"runtime": runtime, "worker": entries["worker.js"][0], "notices": notices}
    boot = minified("boot.js", "--target=es2015")
    page = fill(
        "index.html",
        main=entries["main.js"][0],
        preloads="".join(
            f'<link rel="modulepreload" href="{script}" />' for script in entries["main.js"][1:]
        ),
        styles=entries["styles.css"][0],
        icon=entries["icon.svg"][0],
        boot=boot,
        boot_hash=allowing(boot),
        frame_hash=allowing(frame_script),  # the sandbox's frame is bound by our policy too
        description=html.escape(start["words"]["en"]["description"]),
        noscript=html.escape(" ".join(words["no_script"] for words in start["words"].values())),
        start=compact(start).replace("<", "\\u003c"),
    )
    (site / "index.html").write_bytes(page.encode())
    return write_named(site, "page", page)


def add_service_worker(site: Path, page: str) -> None:
    files = sorted(file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file())
    release = {
        "name": digest(*files),
        "page": page,
        "files": [file for file in files if file != "index.html"],
        "whenUsed": [file for file in files if "/numpy-" in file],
    }
    script = f"globalThis.RELEASE={json.dumps(release)};\n{minified('sw.js')}\n"
    (site / "sw.js").write_bytes(script.encode())


def write_named(site: Path, stem: str, text: str, ending: str = "html") -> str:
    name = f"{stem}-{digest(text)}.{ending}"
    (site / name).write_bytes(text.encode())
    return name


def allowing(script: str) -> str:
    """How a Content-Security-Policy names an inline script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def minified(script: str, *flags: str) -> str:
    return run(
        "npm", "exec", "--", "esbuild", script, "--minify", *flags, cwd=WEB, capture=True
    ).strip()
