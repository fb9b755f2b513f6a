import "./style/page.css";
import { goTo, type Page, type PageName, type PageContext } from "./app";
import { broadcastPage } from "./broadcast/page";
import { forgetRefusedToken } from "./control/admin_api";
import { Core } from "./core/core";
import { fetchModules } from "./core/modules";
import { hasStatus, httpStatus, isTemporary, makeTokensWith } from "./http";
import { calendarPage } from "./pages/calendar";
import { championshipPage, championshipsPage } from "./pages/championships";
import { controlPage } from "./pages/control";
import { driverPage } from "./pages/driver";
import { leaderboardPage } from "./pages/leaderboard";
import { profilePage } from "./pages/profile";
import { resultPage } from "./pages/result";
import { resultsPage } from "./pages/results";
import { roomsPage } from "./pages/rooms";
import { trialsPage } from "./pages/trials";
import { drivePage, spectatePage } from "./play/enter_room";
import { trialPage } from "./play/trial";
import { Driver } from "./store/driver";
import { openLocalFile } from "./store/files";
import { watchDownloads } from "./transfer";
import { el } from "./ui/dom";
import { showFailure } from "./ui/layout";
import { passwordButton } from "./ui/password";
import { attempt, leaveToasts } from "./ui/toast";
import { showDownload } from "./ui/waiting";
import { noteLeftPages } from "./viewer/address";
import { watchPage } from "./viewer/page";

const pages: Record<PageName, Page> = {
  rooms: roomsPage,
  drive: drivePage,
  spectate: spectatePage,
  broadcast: broadcastPage,
  trials: trialsPage,
  trial: trialPage,
  leaderboard: leaderboardPage,
  results: resultsPage,
  result: resultPage,
  championships: championshipsPage,
  championship: championshipPage,
  calendar: calendarPage,
  profile: profilePage,
  control: controlPage,
  watch: watchPage,
  driver: driverPage,
};

const app = document.getElementById("app")!;

function route(shared: Pick<PageContext, "core" | "driver">): void {
  let leaving = new AbortController();
  const show = async (): Promise<void> => {
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    const [, name = "", query] = /^#\/(\w+)(\?.*)?$/.exec(location.hash) ?? [];
    const page = Object.hasOwn(pages, name) ? pages[name as PageName] : roomsPage;
    // A page that is slow to load then writes to an element that is no longer shown.
    const root = el("div");
    app.replaceChildren(root);
    try {
      await page({ ...shared, query: new URLSearchParams(query), root, signal });
    } catch (error) {
      if (signal.aborted) return;
      leaving.abort();
      leaving = new AbortController();
      // The server answers alike for what is private and for what is not there.
      const remedy = hasStatus(error, httpStatus.notFound) && passwordButton(leaving.signal);
      showFailure(root, "That did not work", error, remedy);
    }
  };
  addEventListener("hashchange", ({ oldURL }) => {
    leaveToasts({ isRefresh: oldURL === "" });
    void show();
  });
  void show();
}

function acceptDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    attempt(async () => goTo("watch", await openLocalFile(file)));
  });
}

watchDownloads(showDownload);
try {
  const [modules] = await Promise.all([fetchModules(), forgetRefusedToken()]);
  const core = await Core.load(modules);
  makeTokensWith((request) => core.call("member_token", request));
  route({ core, driver: new Driver(core) });
  acceptDrops();
  noteLeftPages();
} catch (error) {
  const title = isTemporary(error)
    ? "Chicane could not be loaded"
    : "Chicane needs a browser with WebAssembly SIMD, and could not start";
  showFailure(app, title, error);
  addEventListener("hashchange", () => location.reload());
}
