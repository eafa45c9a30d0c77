//! What every request can reach.

use std::sync::Arc;

use axum::http::StatusCode;
use camarilla_host::Host;
use camarilla_page::GamePage;
use camarilla_reminders::Reminders;

use crate::assets::SiteAssets;
use crate::audience::Audiences;
use crate::body::Uploads;
use crate::limits::Limits;
use crate::problem::Problem;
use crate::site::Site;

pub(crate) type App = Arc<Services>;

pub(crate) struct Services {
    pub host: Host,
    pub games: Vec<Arc<dyn GamePage>>,
    pub assets: SiteAssets,
    pub limits: Option<Limits>,
    pub site: Site,
    pub reminders: Reminders,
    pub audiences: Audiences,
    pub uploads: Uploads,
}

impl Services {
    pub fn game(&self, id: &str) -> Result<&Arc<dyn GamePage>, Problem> {
        let missing = || Problem::new(StatusCode::NOT_FOUND, "unknown_game", "This server has no such game.");
        self.games.iter().find(|page| page.game().info().id == id).ok_or_else(missing)
    }
}
