mod connecting;
mod parsing;
mod server;

use super::Target;
use crate::store::private::tests::assert_one_line;
