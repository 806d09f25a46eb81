mod connecting;
mod parsing;
mod server;

use super::Target;
use crate::postgres::private::tests::assert_one_line;
